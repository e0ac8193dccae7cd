package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.translate.Cast;
import dev.crosscheck.domain.translate.Concealer;
import dev.crosscheck.domain.translate.TimeTranslator;
import dev.crosscheck.domain.translate.Translator;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A column of one side, from what is stored to what is compared.
 *
 * @param type after the last step
 */
public record SideColumn(ColumnPath path, ColumnType storedType, List<Step> steps, ColumnType type)
    implements Serializable {

  /** A translator and the type that it takes. */
  public record Step(Translator translator, ColumnType input) implements Serializable {}

  public SideColumn {
    steps = List.copyOf(steps);
  }

  static SideColumn stored(ColumnPath path, ColumnType type) {
    return new SideColumn(path, type, List.of(), type);
  }

  SideColumn then(Translator translator) {
    List<Step> longer = new ArrayList<>(steps);
    longer.add(new Step(translator, type));
    return new SideColumn(path, storedType, longer, translator.resultType(type));
  }

  public String name() {
    return path.toString();
  }

  public Value translate(Value stored) {
    Value value = stored;
    for (int i = 0; i < steps.size(); i++) {
      value = steps.get(i).translator().apply(value, steps.get(i).input());
    }
    return value;
  }

  /** The last of its translators that hashes or masks it. */
  public Optional<Concealer> concealer() {
    Concealer last = null;
    for (Step step : steps) {
      last = step.translator() instanceof Concealer concealer ? concealer : last;
    }
    return Optional.ofNullable(last);
  }

  /** Whether the compared values are the stored ones, so that the table can be asked for them. */
  public boolean isAsStored() {
    return steps.stream()
        .allMatch(step -> step.translator() instanceof Cast cast && cast.keepsValues(step.input()));
  }

  /** Whether each compared value is a time within a day of the stored one. */
  public boolean isNearStoredTime() {
    return storedType.is(ColumnType.Family.TIMESTAMP, ColumnType.Family.DATE)
        && steps.stream().allMatch(step -> step.translator() instanceof TimeTranslator);
  }
}
