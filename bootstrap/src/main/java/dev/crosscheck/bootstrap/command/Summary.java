package dev.crosscheck.bootstrap.command;

import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.process.Terminal;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.report.console.RunSummary;
import java.util.List;

/** Ends a run with its verdicts at a glance. */
final class Summary {
  private Summary() {}

  static void print(Crosscheck root, List<JobFile> jobs, List<CheckResult> results) {
    if (jobs.size() == 1 && jobs.get(0).printsReport()) {
      return;
    }
    // A table between lines of JSON would break whatever reads them.
    boolean json = jobs.stream().anyMatch(job -> job.reportsTo("json"));
    Terminal terminal = root.host.terminal();
    new RunSummary(json ? terminal.err() : terminal.out()).print(results);
  }
}
