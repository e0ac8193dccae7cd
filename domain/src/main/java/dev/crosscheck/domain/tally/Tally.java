package dev.crosscheck.domain.tally;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.domain.cause.ColumnDamage;
import dev.crosscheck.domain.cause.MissingRuns;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Gap;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import dev.crosscheck.domain.verdict.Judgement;
import java.io.Serializable;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds up final verdicts, in memory that does not grow with their number. Each task has its own,
 * and they are then added together.
 */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;

  private final ComparisonPlan plan;
  private final Disclosure disclosure;
  private final int ageIndex;
  private final Map<Kind, long[]> counts = new EnumMap<>(Kind.class);
  private final Map<String, ColumnDamage> columns = new HashMap<>();
  private final MissingRuns missing = new MissingRuns();
  private final Samples samples;
  private @Nullable Value oldestMismatch;

  public Tally(ComparisonPlan plan, Disclosure disclosure) {
    this.plan = plan;
    this.disclosure = disclosure;
    this.ageIndex = plan.ageIndex();
    this.samples = new Samples(disclosure.sampleSize());
    for (Kind kind : Kind.values()) {
      counts.put(kind, new long[1]);
    }
  }

  /** Counts a verdict that is no mismatch. */
  public void count(Judgement judgement) {
    counter(judgement.kind())[0] += judgement.count();
    if (judgement.alsoMatched() > 0) {
      counter(Kind.MATCHED)[0] += judgement.alsoMatched();
    }
  }

  public void add(Mismatch mismatch) {
    Judgement judgement = mismatch.judgement();
    count(judgement);
    for (int column : judgement.columns()) {
      ColumnPair pair = plan.values().get(column);
      damage(pair.name())
          .add(
              pair.rule().common(),
              requireNonNull(mismatch.source()).get(column),
              requireNonNull(mismatch.target()).get(column));
    }
    if (judgement.kind() == Kind.MISSING_IN_TARGET
        && mismatch.key().size() == 1
        && mismatch.key().get(0) instanceof Value.Int key) {
      missing.add(key.value());
    }
    noteAge(ageOf(mismatch));
    samples.offer(mismatch.id(), judgement, () -> mismatch.sample(plan, disclosure));
  }

  public void addAll(Tally other) {
    other.counts.forEach((kind, count) -> counter(kind)[0] += count[0]);
    other.columns.forEach((name, damage) -> damage(name).addAll(damage));
    missing.addAll(other.missing);
    samples.addAll(other.samples);
    if (other.oldestMismatch != null) {
      noteAge(other.oldestMismatch);
    }
  }

  public Counts counts() {
    return new Counts(
        counter(Kind.MATCHED)[0],
        counter(Kind.DIFFERENT)[0],
        counter(Kind.MISSING_IN_TARGET)[0],
        counter(Kind.EXTRA_IN_TARGET)[0],
        counter(Kind.DUPLICATE)[0],
        counter(Kind.IN_FLIGHT)[0]);
  }

  public List<ColumnFinding> columns() {
    return ComparisonPlan.names(plan.values()).stream()
        .filter(columns::containsKey)
        .map(name -> damage(name).finding(name))
        .sorted(Comparator.comparingLong(ColumnFinding::different).reversed())
        .toList();
  }

  public List<Sample> samples() {
    return samples.chosen();
  }

  public List<Gap> gaps() {
    boolean shown = disclosure.showKeys() && !plan.isKeyless() && !plan.key().get(0).isConcealed();
    return shown ? missing.gaps(plan.key().get(0).name()) : List.of();
  }

  /** Whether there are mismatches, and each is a source row newer than this. */
  public boolean allNewerThan(Value age) {
    return oldestMismatch != null && ValueOrder.compare(oldestMismatch, age) > 0;
  }

  /** NULL, the oldest of all, where the mismatch is not one that being behind explains. */
  private Value ageOf(Mismatch mismatch) {
    Kind kind = mismatch.judgement().kind();
    int column = ageIndex - plan.key().size();
    if (ageIndex < 0 || kind == Kind.DUPLICATE || kind == Kind.EXTRA_IN_TARGET) {
      return Value.NULL;
    } else if (column < 0) {
      return mismatch.key().get(ageIndex);
    }
    List<Value> row = mismatch.source();
    return row == null ? Value.NULL : plan.values().get(column).rule().keyForm(row.get(column));
  }

  private void noteAge(Value age) {
    if (oldestMismatch == null || ValueOrder.compare(age, oldestMismatch) < 0) {
      oldestMismatch = age;
    }
  }

  private long[] counter(Kind kind) {
    return requireNonNull(counts.get(kind));
  }

  private ColumnDamage damage(String column) {
    return columns.computeIfAbsent(column, name -> new ColumnDamage());
  }
}
