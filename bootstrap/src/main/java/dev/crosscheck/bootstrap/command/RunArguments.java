package dev.crosscheck.bootstrap.command;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.application.run.RunOptions;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.jobfile.JobFiles;
import dev.crosscheck.bootstrap.jobfile.Times;
import dev.crosscheck.bootstrap.process.Version;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.error.Problems;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code run} and {@code submit} both take. */
final class RunArguments {
  /**
   * Two jobs keep a core busy while one of them waits for its database. Past four, the gain is
   * small beside the load, since a fleet's tables mostly share a server.
   */
  private static final int USUAL_PARALLEL =
      Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));

  private static final Pattern RUN_ID = Pattern.compile("\\P{Cntrl}{1,200}");

  @Parameters(paramLabel = "JOB", description = "A job file, or a folder of *.json job files.")
  List<Path> jobs = new ArrayList<>();

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "Writes DIR/<name>/result.json and file reports; a path or a Hadoop URI.")
  @Nullable String output;

  @Option(names = "--show-values", description = "Shows the values that differ.")
  boolean showValues;

  @Option(
      names = "--max-lag",
      paramLabel = "D",
      description = "How long to wait for the copy to catch up: 0s, 5m or auto.")
  @Nullable String maxLag;

  @Option(
      names = "--keys",
      paramLabel = "PATH",
      description = "Checks only the keys in this file or folder.")
  @Nullable String keys;

  @Option(
      names = "--parallel",
      paramLabel = "N",
      description = "How many jobs work at once (default: one a core, from 2 to 4).")
  @Nullable Integer parallel;

  @Option(
      names = "--run-id",
      paramLabel = "ID",
      description = "Names the run in results and history (default: a new ID).")
  @Nullable String runId;

  @Option(
      names = "--resume",
      description = "Keeps the verdicts that this run ID has reached, and runs the other jobs.")
  boolean resume;

  RunOptions options() {
    Problems problems = new Problems();
    if (parallel != null && (parallel < 1 || parallel > 1_000)) {
      problems.add("--parallel is " + parallel + "; give a number from 1 to 1000");
    }
    if (runId != null && !RUN_ID.matcher(runId).matches()) {
      problems.add("--run-id must be one line of 1 to 200 characters");
    }
    if (resume && (output == null || runId == null)) {
      problems.add("--resume needs the --output and the --run-id of the run to go on with");
    }
    if ("".equals(output) || "".equals(keys)) {
      problems.add(
          ("".equals(output) ? "--output" : "--keys") + " is empty; give a path, or leave it out");
    }
    if (maxLag != null) {
      try {
        var unused = Times.lag(maxLag);
      } catch (CheckException e) {
        problems.add("--max-lag: " + e.getMessage());
      }
    }
    problems.throwIfAny();
    return new RunOptions(
        runId != null ? runId : newRunId(),
        Version.text(),
        output,
        resume,
        requireNonNullElse(parallel, USUAL_PARALLEL));
  }

  /** The jobs, with the options that override their fields written in. */
  List<JobFile> jobFiles() {
    if (jobs.isEmpty()) {
      throw new CheckException("Name at least one job file or folder; see --help");
    }
    return JobFiles.read(jobs).stream().map(this::override).toList();
  }

  private JobFile override(JobFile given) {
    JobFile job = showValues ? given.with("report", "showValues", "true") : given;
    if (maxLag != null) {
      job = job.with("mode", "maxLag", maxLag);
    }
    if (keys != null) {
      job = job.with("mode", "scanType", "keybased").with("mode", "searchKeyPath", keys);
      // A recheck by hand leaves the files of the run that it looks into as they are.
      job = output == null ? job.withoutReports("html", "differences") : job;
    }
    return job;
  }

  private static String newRunId() {
    String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replaceAll("[-:]", "");
    return time + "-" + HexFormat.of().toHexDigits(new Random().nextInt());
  }
}
