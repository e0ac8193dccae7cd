package dev.crosscheck.report.console;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.report.text.Outcomes;
import dev.crosscheck.report.text.Output;
import dev.crosscheck.report.text.TextTable;
import dev.crosscheck.report.text.Words;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** The table that ends a run of many jobs, worst first. */
public final class RunSummary {
  private final Output output;

  public RunSummary(PrintStream out) {
    this.output = new Output(out);
  }

  public void print(List<CheckResult> results) {
    List<Outcome> outcomes =
        results.stream().map(Outcomes::of).sorted(Outcome.WORST_FIRST).toList();
    TextTable table =
        new TextTable("<<>>>><").row("verdict", "job", "keys", "wrong", "match", "took", "why");
    for (Outcome outcome : outcomes) {
      Counts counts = outcome.counts();
      table.row(
          Outcomes.verdict(outcome),
          outcome.name(),
          counts == null ? "" : Words.number(counts.total()),
          counts == null ? "" : Words.number(counts.mismatches()),
          Outcomes.accuracy(outcome),
          Words.duration(outcome.took()),
          Outcomes.shortCause(outcome, 80));
    }
    List<String> lines = new ArrayList<>(table.lines(""));
    lines.add("");
    lines.add(Words.count(outcomes.size(), "job") + ": " + Outcomes.tally(outcomes));
    output.print(lines);
  }
}
