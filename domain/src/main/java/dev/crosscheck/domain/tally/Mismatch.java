package dev.crosscheck.domain.tally;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.domain.verdict.Judgement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A key whose final verdict is a mismatch.
 *
 * @param id the key's bytes, which order samples
 * @param key the key's values, in their key forms
 * @param source the source's row, where one was read; likewise the target's
 */
public record Mismatch(
    Value.Bytes id,
    List<Value> key,
    Judgement judgement,
    @Nullable List<Value> source,
    @Nullable List<Value> target) {

  private static final int LONGEST_SHOWN_VALUE = 1000;

  /** The key as any report may show it. */
  public List<Value> shownKey(ComparisonPlan plan) {
    return IntStream.range(0, key.size())
        .mapToObj(i -> shownKey(plan.key().get(i), key.get(i)))
        .toList();
  }

  private Value shownKey(ColumnPair pair, Value value) {
    Kind kind = judgement.kind();
    boolean inSource = kind == Kind.DIFFERENT || kind == Kind.MISSING_IN_TARGET;
    boolean inTarget = kind == Kind.DIFFERENT || kind == Kind.EXTRA_IN_TARGET;
    boolean hiddenAlready =
        (inSource && pair.source().concealer().isPresent())
            || (inTarget && pair.target().concealer().isPresent());
    return hiddenAlready ? value : pair.shown(value);
  }

  public List<String> columnNames(ComparisonPlan plan) {
    return judgement.columns().stream().map(i -> plan.values().get(i).name()).toList();
  }

  /** Holds nothing that the job does not let a report show. */
  Sample sample(ComparisonPlan plan, Disclosure disclosure) {
    Map<String, String> keyText = new LinkedHashMap<>();
    if (disclosure.showKeys()) {
      List<Value> shown = shownKey(plan);
      for (int i = 0; i < shown.size(); i++) {
        keyText.put(plan.key().get(i).name(), ValueText.of(shown.get(i)));
      }
    }
    List<Sample.Cell> cells = new ArrayList<>();
    for (int i = 0; disclosure.showValues() && i < plan.values().size(); i++) {
      if (plan.isKeyless() || judgement.columns().contains(i)) {
        ColumnPair pair = plan.values().get(i);
        cells.add(
            new Sample.Cell(pair.name(), text(pair, Role.SOURCE, i), text(pair, Role.TARGET, i)));
      }
    }
    return new Sample(keyText, judgement.kind(), columnNames(plan), cells);
  }

  private Value cell(Role role, int column) {
    List<Value> row = role == Role.SOURCE ? source : target;
    return row == null ? Value.NULL : row.get(column);
  }

  private @Nullable String text(ColumnPair pair, Role role, int column) {
    Value value = cell(role, column);
    if (value == Value.NULL) {
      return null;
    }
    String text = ValueText.of(pair.shownBeside(cell(role.other(), column), value));
    return text.codePointCount(0, text.length()) <= LONGEST_SHOWN_VALUE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN_VALUE)) + "…";
  }
}
