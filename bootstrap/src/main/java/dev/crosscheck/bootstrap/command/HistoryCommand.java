package dev.crosscheck.bootstrap.command;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.jobfile.JobFiles;
import dev.crosscheck.bootstrap.wiring.Toolkit;
import dev.crosscheck.bootstrap.wiring.Workspace;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.report.history.FleetPage;
import dev.crosscheck.report.history.HistoryTable;
import dev.crosscheck.report.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "history",
    sortOptions = false,
    description = "Shows the results that the database reporter has kept.")
@SuppressWarnings("NullAway.Init")
final class HistoryCommand implements Callable<Integer> {
  private static final int MOST_DAYS = 36_500;

  @ParentCommand Crosscheck root;

  @Parameters(
      paramLabel = "NAME",
      description = "Lists each result of these jobs, instead of a line for every job.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Writes a page instead; a path or a Hadoop URI.")
  @Nullable String page;

  @Option(names = "--days", paramLabel = "N", description = "How far to look back (default: 90).")
  int days = 90;

  @Option(
      names = "--job",
      paramLabel = "FILE",
      description =
          "Reads the database that this job or base file reports to (default: that of CROSSCHECK_DATABASE_URL, else the embedded one).")
  @Nullable Path job;

  @Override
  public Integer call() {
    if (days < 1 || days > MOST_DAYS) {
      throw new CheckException("--days is " + days + "; give a number from 1 to " + MOST_DAYS);
    }
    JobFile settings =
        job != null
            ? JobFiles.readOne(job)
            : new JobFile("history", "", JsonNodeFactory.instance.objectNode(), List.of());
    try (Workspace workspace = root.workspace(List.of(settings))) {
      Toolkit toolkit = workspace.members().get(0).toolkit();
      Instant now = Instant.now();
      List<Outcome> outcomes =
          named(
              workspace
                  .history()
                  .since(
                      toolkit.reader().historyDatabase(settings),
                      now.minus(Duration.ofDays(days))));
      HistoryTable table = new HistoryTable(root.host.terminal().out());
      if (page != null) {
        toolkit.files().write(page, FleetPage.render(outcomes, now));
        root.warn("wrote " + page + ", from " + Words.count(outcomes.size(), "result"));
      } else if (names.isEmpty()) {
        table.printJobs(outcomes, now);
      } else {
        table.printResults(outcomes);
      }
    }
    return 0;
  }

  private List<Outcome> named(List<Outcome> all) {
    for (String name : names) {
      if (all.stream().noneMatch(outcome -> outcome.name().equals(name))) {
        throw new CheckException(
            "The history has no job named '" + name + "'; without a name, history lists them all");
      }
    }
    return all.stream()
        .filter(outcome -> names.isEmpty() || names.contains(outcome.name()))
        .toList();
  }
}
