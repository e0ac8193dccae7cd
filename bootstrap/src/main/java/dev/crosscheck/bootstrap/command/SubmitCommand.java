package dev.crosscheck.bootstrap.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.application.run.Run;
import dev.crosscheck.application.run.RunListener;
import dev.crosscheck.application.run.RunOptions;
import dev.crosscheck.application.run.RunOutcome;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.process.Signals;
import dev.crosscheck.bootstrap.process.TemporaryFolder;
import dev.crosscheck.bootstrap.submit.Submission;
import dev.crosscheck.bootstrap.wiring.Toolkit;
import dev.crosscheck.bootstrap.wiring.Workspace;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.report.console.ConsoleReporter;
import dev.crosscheck.report.json.JsonReporter;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "submit",
    sortOptions = false,
    customSynopsis = "crosscheck submit [OPTIONS] JOB... [-- SPARK_SUBMIT_ARGS]",
    description = "Checks the jobs on a cluster, through your spark-submit.")
@SuppressWarnings("NullAway.Init")
final class SubmitCommand implements Callable<Integer> {
  private static final ReportSettings NO_SETTINGS =
      new ReportSettings(
          List.of(),
          new ReportSettings.Database(null, null, null),
          new ReportSettings.Webhook(null, ReportSettings.On.FAILURE));

  @ParentCommand Crosscheck root;
  @Mixin RunArguments arguments = new RunArguments();

  @Override
  public Integer call() {
    RunOptions options = arguments.options();
    List<JobFile> jobs = arguments.jobFiles();
    Submission submission = new Submission(root.host, root::warn, root.sparkArguments);
    submission.validate(jobs, options);
    // This process only reads and writes results.
    List<JobFile> here =
        jobs.stream().map(job -> job.withOnly(submission.fileSettings(job))).toList();
    try (Workspace workspace = root.workspace(here);
        TemporaryFolder scratch = new TemporaryFolder()) {
      String resultsFolder = requireNonNullElse(options.output(), "file:" + scratch.path());
      RunOptions stored = options.withOutput(resultsFolder);
      // The application may never start.
      new Run(stored, RunListener.SILENT, root.secrets::hide).begin(workspace.queue());
      SubmittedWebhooks webhooks = new SubmittedWebhooks(root, workspace.toolkitOf(jobs.get(0)));
      List<JobFile> shipped = jobs.stream().map(webhooks::takeOver).toList();
      Signals.onStop(root.host, submission::stop);
      int exitCode =
          submission.submit(
              shipped, job -> workspace.toolkitOf(job).files(), options, resultsFolder);
      List<CheckResult> results = new ArrayList<>();
      for (JobFile job : jobs) {
        resultOf(job, workspace.toolkitOf(job), stored, submission.isClusterMode(job))
            .ifPresent(results::add);
      }
      boolean complete = webhooks.send(results) && results.size() == jobs.size();
      Summary.print(root, jobs, results);
      return Math.max(exitCode, new RunOutcome(results, complete).exitCode());
    }
  }

  private Optional<CheckResult> resultOf(
      JobFile job, Toolkit toolkit, RunOptions options, boolean print) {
    String folder = requireNonNull(options.folderOf(job.name()));
    try {
      CheckResult result =
          toolkit
              .results()
              .load(folder)
              .filter(found -> found.runId().equals(options.runId()))
              .orElseThrow(
                  () ->
                      new CheckException(
                          folder + " holds no result of this run; see the driver's log"));
      if (print) {
        PrintStream out = root.host.terminal().out();
        Reporter reporter =
            job.reportsTo("json") ? new JsonReporter(out) : new ConsoleReporter(out);
        reporter.publish(result, new Destination(NO_SETTINGS, folder));
      }
      return Optional.of(RunOutcome.brief(result));
    } catch (CheckException e) {
      root.warn(job.name() + ": " + e.getMessage());
      return Optional.empty();
    }
  }
}
