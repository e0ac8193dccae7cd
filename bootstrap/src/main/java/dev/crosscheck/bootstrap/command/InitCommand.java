package dev.crosscheck.bootstrap.command;

import dev.crosscheck.application.run.ShellCommand;
import dev.crosscheck.bootstrap.jobfile.JobFiles;
import dev.crosscheck.bootstrap.jobfile.JobFolder;
import dev.crosscheck.bootstrap.wiring.Workspace;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.report.text.Output;
import dev.crosscheck.report.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "init",
    description = "Writes a job file for each table of a base file's source that has none yet.")
@SuppressWarnings("NullAway.Init")
final class InitCommand implements Callable<Integer> {
  @ParentCommand Crosscheck root;

  @Option(
      names = "--base",
      paramLabel = "FILE",
      required = true,
      description = "A job file without tables, which the new ones extend.")
  Path base;

  @Option(
      names = "--into",
      paramLabel = "DIR",
      required = true,
      description = "The folder of the job files. None is ever overwritten.")
  Path folder;

  @Override
  public Integer call() {
    try (Workspace workspace = root.workspace(List.of(JobFiles.readOne(base)))) {
      Workspace.Member member = workspace.members().get(0);
      List<String> tables = member.toolkit().reader().sourceTables(member.file());
      if (tables.isEmpty()) {
        throw new CheckException(
            "The source in "
                + base
                + " shows no table; check its database, and what its user may read");
      }
      List<Path> written = new JobFolder(folder, member.file()).addJobsFor(tables);
      List<String> lines = new ArrayList<>(written.stream().map(file -> "wrote " + file).toList());
      lines.add(
          "%s: %s new, %s with a job already. Next: %s"
              .formatted(
                  Words.count(tables.size(), "table"),
                  written.size(),
                  tables.size() - written.size(),
                  ShellCommand.of("crosscheck", "plan", folder.toString())));
      new Output(root.host.terminal().out()).print(lines);
    }
    return 0;
  }
}
