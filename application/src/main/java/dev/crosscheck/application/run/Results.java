package dev.crosscheck.application.run;

import dev.crosscheck.application.job.Job;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Verdict;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the results of one run. */
final class Results {
  private static final String UNFINISHED =
      "This job is unfinished: its run is still going, or ended before the job did. Run it again,"
          + " with --resume to keep the other jobs' verdicts";

  private final RunOptions options;

  Results(RunOptions options) {
    this.options = options;
  }

  CheckResult unfinished(String name) {
    Instant now = now();
    return new CheckResult(
        name,
        options.runId(),
        options.toolVersion(),
        now,
        now,
        null,
        null,
        null,
        null,
        UNFINISHED,
        "{}",
        null);
  }

  /** Takes either findings or the error that prevented them. */
  CheckResult of(
      QueuedJob queued,
      LoadedJob loaded,
      Instant startedAt,
      @Nullable Findings findings,
      @Nullable String error) {
    Job job = loaded.job();
    return new CheckResult(
        queued.name(),
        options.runId(),
        options.toolVersion(),
        startedAt,
        now(),
        job == null ? null : job.source().label(),
        job == null ? null : job.target().label(),
        job == null ? null : job.mode().scope().scanType(),
        findings,
        findings != null && findings.verdict() == Verdict.ERROR ? findings.inconclusive() : error,
        loaded.jobJson(),
        findings == null ? null : recheckCommand(queued, loaded, findings));
  }

  /** Where the engine writes every mismatched key; null if it does not. */
  @Nullable String differencesFolder(QueuedJob queued, LoadedJob loaded) {
    String folder = options.folderOf(queued.name());
    boolean wanted = loaded.report().types().contains(Delivery.DIFFERENCES);
    return wanted && folder != null ? folder + "/" + Delivery.DIFFERENCES : null;
  }

  private @Nullable String recheckCommand(QueuedJob queued, LoadedJob loaded, Findings findings) {
    if (findings.counts().mismatches() == 0) {
      return null;
    }
    String file = queued.file().startsWith("-") ? "./" + queued.file() : queued.file();
    String keys = differencesFolder(queued, loaded);
    if (keys == null || findings.coverage().key().isEmpty()) {
      // The same scope again, which --keys may have set.
      keys =
          loaded.jobOrThrow().mode().scope() instanceof Scope.ListedKeys listed
              ? listed.path()
              : null;
    }
    List<String> words = new ArrayList<>(List.of("crosscheck", "run", file));
    if (keys != null) {
      words.addAll(List.of("--keys", keys));
    } else if (options.output() != null) {
      // Without --keys, a job with file reports does not run without it.
      words.addAll(List.of("--output", options.output()));
    }
    return ShellCommand.of(words.toArray(String[]::new));
  }

  static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }
}
