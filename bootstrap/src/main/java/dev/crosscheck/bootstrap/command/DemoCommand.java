package dev.crosscheck.bootstrap.command;

import dev.crosscheck.application.run.Run;
import dev.crosscheck.application.run.RunOptions;
import dev.crosscheck.application.run.RunOutcome;
import dev.crosscheck.application.run.ShellCommand;
import dev.crosscheck.bootstrap.demo.DemoShop;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.jobfile.JobFiles;
import dev.crosscheck.bootstrap.process.TemporaryFolder;
import dev.crosscheck.bootstrap.process.Version;
import dev.crosscheck.bootstrap.wiring.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "demo",
    description = "Builds a small source and an Iceberg copy with typical faults, and checks them.")
@SuppressWarnings("NullAway.Init")
final class DemoCommand implements Callable<Integer> {
  @ParentCommand Crosscheck root;

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description = "Keeps the tables, job files and results in this new folder.")
  @Nullable Path keep;

  @Override
  public Integer call() {
    if (keep != null) {
      return demonstrate(keep);
    }
    try (TemporaryFolder folder = new TemporaryFolder()) {
      return demonstrate(folder.path());
    }
  }

  private int demonstrate(Path folder) {
    root.warn("building a shop in an embedded database, and its copy in Iceberg");
    Path jobFolder = DemoShop.build(folder);
    List<JobFile> jobs = JobFiles.read(List.of(jobFolder));
    RunOptions options =
        new RunOptions("demo", Version.text(), folder.resolve("out").toString(), false, 1);
    try (Workspace workspace = root.workspace(jobs);
        ProgressDisplay display = new ProgressDisplay(root)) {
      RunOutcome outcome = new Run(options, display, root.secrets::hide).execute(workspace.queue());
      Summary.print(root, jobs, outcome.results());
      root.warn(
          keep == null
              ? "the faults were planted; to keep the tables and jobs, run: crosscheck demo --keep DIR"
              : "see the values with: "
                  + ShellCommand.of("crosscheck", "run", jobFolder.toString(), "--show-values"));
      return outcome.exitCode() == Crosscheck.FAILED ? Crosscheck.FAILED : 0;
    }
  }
}
