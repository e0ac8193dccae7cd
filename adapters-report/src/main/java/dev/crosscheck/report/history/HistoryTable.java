package dev.crosscheck.report.history;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.Outcomes;
import dev.crosscheck.report.text.Output;
import dev.crosscheck.report.text.TextTable;
import dev.crosscheck.report.text.Words;
import java.io.PrintStream;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints past results for a terminal. */
public final class HistoryTable {
  private static final int DAYS = 14;
  private static final int CAUSE_LENGTH = 80;
  private static final String EMPTY =
      "No results yet. Add database to a job's report.reportTypes, and run it.";

  private final Output output;

  public HistoryTable(PrintStream out) {
    this.output = new Output(out);
  }

  /** One line for each job: failing ones first, then overdue ones. */
  public void printJobs(List<Outcome> outcomes, Instant now) {
    List<JobHistory> jobs = JobHistory.of(outcomes, now);
    TextTable table =
        new TextTable("<<<<>><<")
            .row(
                "status",
                "job",
                "last " + DAYS + " days",
                "checked (UTC)",
                "wrong",
                "match",
                "since",
                "why");
    for (JobHistory job : jobs) {
      Outcome latest = job.latest();
      table.row(
          job.status() == JobHistory.Status.OVERDUE ? "OVERDUE" : Outcomes.verdict(latest),
          latest.name() + (job.partialScan().isEmpty() ? "" : " (" + job.partialScan() + ")"),
          strip(job),
          Words.minute(latest.startedAt()),
          wrong(latest),
          Outcomes.accuracy(latest),
          job.since(),
          job.why(CAUSE_LENGTH));
    }
    List<String> lines = new ArrayList<>(table.lines(""));
    lines.add("");
    lines.add("Each day's worst result:  . consistent   X inconsistent   E error   - none");
    output.print(jobs.isEmpty() ? List.of(EMPTY) : lines);
  }

  /** One line for each result, newest first. */
  public void printResults(List<Outcome> outcomes) {
    TextTable table =
        new TextTable("<<<<>>>><<")
            .row(
                "checked (UTC)",
                "job",
                "verdict",
                "scan",
                "keys",
                "wrong",
                "match",
                "took",
                "run",
                "why");
    for (Outcome outcome :
        outcomes.stream().sorted(Comparator.comparing(Outcome::startedAt).reversed()).toList()) {
      table.row(
          Words.minute(outcome.startedAt()),
          outcome.name(),
          Outcomes.verdict(outcome),
          Objects.requireNonNullElse(outcome.scanType(), ""),
          outcome.counts() == null ? "" : Words.number(outcome.counts().total()),
          wrong(outcome),
          Outcomes.accuracy(outcome),
          Words.duration(outcome.took()),
          outcome.runId(),
          Outcomes.shortCause(outcome, CAUSE_LENGTH));
    }
    output.print(outcomes.isEmpty() ? List.of(EMPTY) : table.lines(""));
  }

  private static String wrong(Outcome outcome) {
    return outcome.counts() == null ? "" : Words.number(outcome.mismatches());
  }

  private static String strip(JobHistory job) {
    Map<LocalDate, Outcome> days = job.worstByDay();
    StringBuilder strip = new StringBuilder();
    for (int back = DAYS - 1; back >= 0; back--) {
      Outcome outcome = days.get(JobHistory.day(job.now()).minusDays(back));
      strip.append(outcome == null ? '-' : mark(outcome.verdict()));
    }
    return strip.toString();
  }

  private static char mark(Verdict verdict) {
    return switch (verdict) {
      case CONSISTENT -> '.';
      case INCONSISTENT -> 'X';
      case ERROR -> 'E';
    };
  }
}
