package dev.crosscheck.application.report;

import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What may be kept or sent of a result: it holds neither keys nor values.
 *
 * @param counts null where the comparison did not finish
 * @param cause why the verdict is not {@code consistent}; empty where it is
 */
public record Outcome(
    String name,
    String runId,
    String toolVersion,
    Instant startedAt,
    Instant finishedAt,
    @Nullable String sourceTable,
    @Nullable String targetTable,
    @Nullable String scanType,
    Verdict verdict,
    @Nullable Counts counts,
    String cause) {

  /** Errors, then tables by their share of wrong keys, then the rest by name. */
  public static final Comparator<Outcome> WORST_FIRST =
      Comparator.comparing(Outcome::verdict)
          .thenComparingDouble(Outcome::wrongShare)
          .reversed()
          .thenComparing(Outcome::name);

  public long mismatches() {
    return counts == null ? 0 : counts.mismatches();
  }

  public Duration took() {
    return Duration.between(startedAt, finishedAt);
  }

  private double wrongShare() {
    return counts == null ? 0 : (double) counts.mismatches() / Math.max(1, counts.total());
  }
}
