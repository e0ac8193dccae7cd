package dev.crosscheck.report.history;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.report.page.Page;
import dev.crosscheck.report.text.Outcomes;
import dev.crosscheck.report.text.Words;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page of all jobs: which are wrong, since when, and why. */
public final class FleetPage {
  private static final int GRID_DAYS = 30;
  private static final int MOST_TREND_DAYS = 366;
  private static final DateTimeFormatter MONTH_AND_DAY =
      DateTimeFormatter.ofPattern("MMM d", Locale.US);

  private FleetPage() {}

  record View(
      String headline,
      String style,
      String generated,
      List<Section> sections,
      List<String> days,
      long trendDays) {}

  record Section(String id, String title, String count, List<Row> rows) {}

  record Row(
      String name,
      String tables,
      String status,
      String partialScan,
      String why,
      String since,
      String checked,
      String wrong,
      String accuracy,
      List<Day> cells,
      Trend trend) {}

  record Day(String verdict, String caption) {}

  /** One self-contained HTML file. */
  public static String render(List<Outcome> outcomes, Instant now) {
    LocalDate today = JobHistory.day(now);
    List<LocalDate> grid = today.minusDays(GRID_DAYS - 1).datesUntil(today.plusDays(1)).toList();
    LocalDate oldest =
        outcomes.stream()
            .map(Outcome::startedAt)
            .min(Comparator.naturalOrder())
            .map(JobHistory::day)
            .orElse(today);
    long trendDays =
        Math.min(MOST_TREND_DAYS, Math.max(GRID_DAYS, ChronoUnit.DAYS.between(oldest, today) + 1));
    List<JobHistory> jobs = JobHistory.of(outcomes, now);
    List<Section> sections = new ArrayList<>();
    for (JobHistory.Status status : JobHistory.Status.values()) {
      List<Row> rows =
          jobs.stream()
              .filter(job -> job.status() == status)
              .map(job -> row(job, grid, today.minusDays(trendDays - 1)))
              .toList();
      sections.add(
          new Section(
              status.name().toLowerCase(Locale.ROOT),
              title(status),
              Words.number(rows.size()),
              rows));
    }
    // Jobs are sorted by status, so the first has the fleet's worst.
    JobHistory.Status worst = jobs.isEmpty() ? JobHistory.Status.OVERDUE : jobs.get(0).status();
    return new Page("fleet.mustache")
        .render(
            new View(
                headline(jobs),
                worst.name().toLowerCase(Locale.ROOT),
                Words.minute(now),
                sections,
                grid.stream().map(FleetPage::heading).toList(),
                trendDays));
  }

  private static String headline(List<JobHistory> jobs) {
    if (jobs.isEmpty()) {
      return "No results yet";
    }
    long unwell = jobs.stream().filter(job -> job.status() != JobHistory.Status.HEALTHY).count();
    String tables = Words.count(jobs.size(), "table");
    if (unwell == 0) {
      return jobs.size() == 1 ? "The table is consistent" : "All " + tables + " are consistent";
    }
    return Words.number(unwell)
        + " of "
        + tables
        + (unwell == 1 ? " needs" : " need")
        + " attention";
  }

  private static String title(JobHistory.Status status) {
    return switch (status) {
      case FAILING -> "Failing";
      case OVERDUE -> "Overdue";
      case HEALTHY -> "Consistent";
    };
  }

  private static String heading(LocalDate day) {
    return day.getDayOfWeek() == DayOfWeek.MONDAY ? MONTH_AND_DAY.format(day) : "";
  }

  private static Row row(JobHistory job, List<LocalDate> grid, LocalDate trendStart) {
    Outcome latest = job.latest();
    NavigableMap<LocalDate, Outcome> days = job.worstByDay();
    return new Row(
        Words.printable(latest.name()),
        Words.printable(
            Stream.of(latest.sourceTable(), latest.targetTable())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" → "))),
        job.label(),
        job.partialScan(),
        Words.printable(job.why(400)),
        job.since(),
        Words.duration(job.age()) + " ago",
        latest.mismatches() == 0 ? "" : Words.number(latest.mismatches()),
        Outcomes.accuracy(latest),
        grid.stream().map(day -> day(day, days.get(day))).toList(),
        Trend.of(days, trendStart));
  }

  private static Day day(LocalDate day, @Nullable Outcome outcome) {
    if (outcome == null) {
      return new Day("none", day + ": no result");
    }
    String cause = Words.printable(Outcomes.shortCause(outcome, 120));
    return new Day(
        outcome.verdict().label(),
        day + ": " + outcome.verdict().label() + (cause.isEmpty() ? "" : ", " + cause));
  }
}
