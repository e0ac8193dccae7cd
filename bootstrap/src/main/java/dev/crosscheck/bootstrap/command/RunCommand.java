package dev.crosscheck.bootstrap.command;

import dev.crosscheck.application.run.Run;
import dev.crosscheck.application.run.RunOptions;
import dev.crosscheck.application.run.RunOutcome;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.process.Signals;
import dev.crosscheck.bootstrap.settings.DriverMemory;
import dev.crosscheck.bootstrap.submit.Parcel;
import dev.crosscheck.bootstrap.wiring.Toolkit;
import dev.crosscheck.bootstrap.wiring.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "run", sortOptions = false, description = "Checks the jobs on this machine.")
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Callable<Integer> {
  @ParentCommand Crosscheck root;
  @Mixin RunArguments arguments = new RunArguments();

  /** How {@code submit} hands its jobs to the driver. */
  @Option(names = "--parcel", hidden = true)
  @Nullable Path parcelFile;

  @Override
  public Integer call() {
    RunOptions options = arguments.options();
    Parcel parcel = parcelFile == null ? null : Parcel.read(parcelFile);
    List<JobFile> jobs = parcel == null ? arguments.jobFiles() : parcel.jobs();
    try (Workspace workspace =
            new Workspace(root.host, root.secrets, jobs, /* viaSubmit= */ parcel != null);
        ProgressDisplay display = new ProgressDisplay(root)) {
      Run run = new Run(options, display, root.secrets::hide);
      long heapMib = DriverMemory.largestMib(jobs);
      if (root.host.launcher().restartsFor(heapMib)) {
        // A JVM with that heap may fail to start, and no older result may then stand.
        run.begin(workspace.queue());
        return Crosscheck.FAILED;
      }
      Signals.onStop(root.host, run::stop);
      workspace.notes().forEach(root::warn);
      if (root.host.isYarnDriver()) {
        // YARN fails an application whose driver has not started Spark in time, needed or not.
        run.begin(workspace.queue());
        workspace.startSpark();
      }
      RunOutcome outcome = run.execute(workspace.queue());
      if (parcel == null) {
        Summary.print(root, jobs, outcome.results());
      } else {
        answer(parcel, workspace.toolkitOf(jobs.get(0)), options, outcome);
      }
      return outcome.exitCode();
    }
  }

  /** Leaves word for {@code submit}, which sums up all of its applications. */
  private static void answer(
      Parcel parcel, Toolkit toolkit, RunOptions options, RunOutcome outcome) {
    if (options.output() == null) {
      outcome
          .results()
          .forEach(
              result -> toolkit.results().save(result, parcel.results() + "/" + result.name()));
    }
    parcel.acknowledge(toolkit.files(), outcome.exitCode());
  }
}
