package dev.crosscheck.application.run;

import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Verdict;
import java.util.List;

/**
 * How a run ended.
 *
 * @param results one for each job, without samples and settings
 * @param complete false where a report was not delivered, or the run was stopped
 */
public record RunOutcome(List<CheckResult> results, boolean complete) {
  public RunOutcome {
    results = List.copyOf(results);
  }

  public int exitCode() {
    int worst = results.stream().mapToInt(result -> result.verdict().exitCode()).max().orElse(0);
    return complete ? worst : Verdict.ERROR.exitCode();
  }

  /** What a run keeps of a result until its end; samples and settings would fill the heap. */
  public static CheckResult brief(CheckResult result) {
    Findings all = result.findings();
    Findings kept =
        all == null
            ? null
            : new Findings(
                all.source(),
                all.target(),
                all.coverage(),
                all.counts(),
                all.columns().stream().limit(5).toList(),
                all.schema(),
                List.of(),
                List.of(),
                List.of(),
                all.inconclusive());
    return new CheckResult(
        result.name(),
        result.runId(),
        result.toolVersion(),
        result.startedAt(),
        result.finishedAt(),
        result.sourceTable(),
        result.targetTable(),
        result.scanType(),
        kept,
        result.error(),
        "{}",
        null);
  }
}
