package dev.crosscheck.benchmark;

import dev.crosscheck.benchmark.Case.Work;
import dev.crosscheck.benchmark.baseline.Baseline.Tally;
import dev.crosscheck.benchmark.data.Copy;
import dev.crosscheck.benchmark.data.Faults;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.benchmark.data.Range;
import dev.crosscheck.benchmark.data.Scan;
import java.util.function.LongPredicate;

/** The counts of a {@code result.json}. */
record Counts(
    long total,
    long matched,
    long different,
    long missingInTarget,
    long extraInTarget,
    long duplicate,
    long inFlight) {

  /** What Crosscheck must find in a table. */
  static Counts planted(Work work, GeneratedTable table) {
    long total = count(work, table, number -> true);
    long lost = count(work, table, Faults::isLost);
    long different =
        work.copy() == Copy.WRONG_COLUMN
            ? total - lost
            : count(work, table, number -> Faults.isAltered(number) && !Faults.isLost(number));
    return new Counts(total, total - lost - different, different, lost, 0, 0, 0);
  }

  /** Without a key, an altered row is one that is missing and one that is extra. */
  Counts withoutKey() {
    return new Counts(total + different, matched, 0, missingInTarget + different, different, 0, 0);
  }

  /** What the baseline must find in all tables. */
  static Tally plantedForBaseline(Work work) {
    long rows = 0;
    long mismatches = 0;
    for (GeneratedTable table : work.data().tables()) {
      Counts counts = planted(work, table);
      // With a limit on both sides, each lost row pulls an older one into the target's window.
      long falseAlarms = work.scan() == Scan.NEWEST ? counts.missingInTarget() : 0;
      rows += counts.total() + falseAlarms;
      mismatches += counts.total() - counts.matched() + falseAlarms;
    }
    return new Tally(rows, mismatches);
  }

  private static long count(Work work, GeneratedTable table, LongPredicate condition) {
    Range range = table.range();
    return work.scan()
        .numbers(range)
        .filter(number -> number <= range.last())
        .filter(condition)
        .count();
  }
}
