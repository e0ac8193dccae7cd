package dev.crosscheck.domain.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a finished comparison found.
 *
 * @param columns those that differ, most keys first
 * @param gaps the longest few; empty without {@code showKeys}
 * @param notes sentences for the reader, without keys or values: blind spots, advice, a copy that
 *     looks behind
 * @param inconclusive why too little was proved, where too many keys were in flight
 */
public record Findings(
    SideSummary source,
    SideSummary target,
    Coverage coverage,
    Counts counts,
    List<ColumnFinding> columns,
    SchemaDifference schema,
    List<Sample> samples,
    List<Gap> gaps,
    List<String> notes,
    @Nullable String inconclusive) {
  public Findings {
    columns = List.copyOf(columns);
    samples = List.copyOf(samples);
    gaps = List.copyOf(gaps);
    notes = List.copyOf(notes);
  }

  public Verdict verdict() {
    if (counts.mismatches() > 0 || !schema.missingInTarget().isEmpty()) {
      return Verdict.INCONSISTENT;
    }
    return inconclusive == null ? Verdict.CONSISTENT : Verdict.ERROR;
  }
}
