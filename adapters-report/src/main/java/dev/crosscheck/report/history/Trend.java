package dev.crosscheck.report.history;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.Words;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A job's days as SVG paths, in a box one unit wide for each day and 20 units high.
 *
 * @param bars wrong keys on a logarithmic scale, full height for the job's own peak
 */
record Trend(String consistent, String bars, String errors, String caption) {

  static Trend of(NavigableMap<LocalDate, Outcome> days, LocalDate first) {
    NavigableMap<LocalDate, Outcome> shown = days.tailMap(first, true);
    long peak = shown.values().stream().mapToLong(Outcome::mismatches).max().orElse(0);
    Map<Verdict, List<Bar>> bars = new EnumMap<>(Verdict.class);
    shown.forEach(
        (day, outcome) -> {
          List<Bar> ofVerdict =
              bars.computeIfAbsent(outcome.verdict(), unused -> new ArrayList<>());
          append(ofVerdict, new Bar(ChronoUnit.DAYS.between(first, day), 1, height(outcome, peak)));
        });
    long bad =
        shown.values().stream().filter(outcome -> outcome.verdict() != Verdict.CONSISTENT).count();
    return new Trend(
        path(bars.get(Verdict.CONSISTENT)),
        path(bars.get(Verdict.INCONSISTENT)),
        path(bars.get(Verdict.ERROR)),
        "failed on "
            + Words.number(bad)
            + " of "
            + Words.count(shown.size(), "day")
            + (peak == 0 ? "" : "; at most " + Words.number(peak) + " wrong"));
  }

  private static long height(Outcome outcome, long peak) {
    return switch (outcome.verdict()) {
      case CONSISTENT -> 2;
      case ERROR -> 8;
      case INCONSISTENT ->
          5
              + Math.round(
                  15
                      * Math.log1p((double) outcome.mismatches())
                      / Math.log1p((double) Math.max(1, peak)));
    };
  }

  // Joining like neighbours keeps a healthy year to a few bytes.
  private static void append(List<Bar> bars, Bar next) {
    Bar last = bars.isEmpty() ? null : bars.get(bars.size() - 1);
    if (last != null
        && last.left() + last.width() == next.left()
        && last.height() == next.height()) {
      bars.set(bars.size() - 1, new Bar(last.left(), last.width() + 1, last.height()));
    } else {
      bars.add(next);
    }
  }

  private static String path(@Nullable List<Bar> bars) {
    StringBuilder path = new StringBuilder();
    for (Bar bar : Objects.requireNonNullElse(bars, List.<Bar>of())) {
      path.append("M" + bar.left() + " 20v-" + bar.height() + "h" + bar.width() + "V20z");
    }
    return path.toString();
  }

  private record Bar(long left, long width, long height) {}
}
