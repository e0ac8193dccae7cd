package dev.crosscheck.report.history;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.domain.value.Rhythm;
import dev.crosscheck.report.text.Outcomes;
import dev.crosscheck.report.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/**
 * One job's past, as seen at a given time.
 *
 * @param outcomes oldest first, and at least one
 */
record JobHistory(List<Outcome> outcomes, Instant now) {
  private static final Duration ASSUMED_INTERVAL = Duration.ofDays(1);
  private static final int RECENT_GAPS = 10;

  /** Where a job stands, in the order in which it needs attention. */
  enum Status {
    FAILING,
    OVERDUE,
    HEALTHY
  }

  /** Failing jobs first and the worst of them on top, then overdue ones, then the rest by name. */
  static List<JobHistory> of(List<Outcome> outcomes, Instant now) {
    return outcomes.stream()
        .sorted(Comparator.comparing(Outcome::startedAt))
        .collect(Collectors.groupingBy(Outcome::name))
        .values()
        .stream()
        .map(past -> new JobHistory(past, now))
        .sorted(
            Comparator.comparing(JobHistory::status)
                .thenComparing(JobHistory::latest, Outcome.WORST_FIRST))
        .toList();
  }

  Outcome latest() {
    return outcomes.get(outcomes.size() - 1);
  }

  Status status() {
    if (latest().verdict() != Verdict.CONSISTENT) {
      return Status.FAILING;
    }
    return isOverdue() ? Status.OVERDUE : Status.HEALTHY;
  }

  /** The latest verdict, unless it was good and is too old to rely on. */
  String label() {
    return status() == Status.OVERDUE ? "overdue" : latest().verdict().label();
  }

  /** The latest result's scan type; empty for a full scan. */
  String partialScan() {
    String scanType = latest().scanType();
    return scanType == null || scanType.equals("fullscan") ? "" : scanType;
  }

  /** Since when the job has needed attention; empty for a healthy one. */
  String since() {
    if (status() == Status.HEALTHY) {
      return "";
    }
    if (status() == Status.OVERDUE) {
      return day(latest().startedAt().plus(usualInterval())).toString();
    }
    int first = outcomes.size() - 1;
    while (first > 0 && outcomes.get(first - 1).verdict() != Verdict.CONSISTENT) {
      first--;
    }
    // The streak may be older than the results at hand.
    return day(outcomes.get(first).startedAt())
        + (first == 0 && outcomes.size() > 1 ? " or earlier" : "");
  }

  /** Why the job needs attention; empty for a healthy one. */
  String why(int mostCharacters) {
    List<String> parts = new ArrayList<>();
    if (!latest().cause().isEmpty()) {
      parts.add(Outcomes.shortCause(latest(), mostCharacters));
    }
    if (isOverdue()) {
      parts.add(
          "no result for "
              + Words.duration(age())
              + ", expected every "
              + Words.duration(usualInterval()));
    }
    return String.join("; ", parts);
  }

  Duration age() {
    return Duration.between(latest().finishedAt(), now);
  }

  /** Each day's worst outcome, by the UTC day on which it started. */
  NavigableMap<LocalDate, Outcome> worstByDay() {
    NavigableMap<LocalDate, Outcome> days = new TreeMap<>();
    for (Outcome outcome : outcomes) {
      days.merge(day(outcome.startedAt()), outcome, BinaryOperator.minBy(Outcome.WORST_FIRST));
    }
    return days;
  }

  static LocalDate day(Instant time) {
    return LocalDate.ofInstant(time, ZoneOffset.UTC);
  }

  private boolean isOverdue() {
    return age().compareTo(usualInterval().multipliedBy(2)) > 0;
  }

  /** A first few trial runs show no habit, so they count as daily. */
  private Duration usualInterval() {
    if (outcomes.size() < 2) {
      return ASSUMED_INTERVAL;
    }
    Duration gap = Rhythm.usualGap(outcomes.stream().map(Outcome::startedAt).toList(), RECENT_GAPS);
    return outcomes.size() <= RECENT_GAPS ? Collections.max(List.of(gap, ASSUMED_INTERVAL)) : gap;
  }
}
