package dev.crosscheck.bootstrap.command;

import dev.crosscheck.application.check.PlanSummary;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.run.FailureText;
import dev.crosscheck.bootstrap.jobfile.JobFiles;
import dev.crosscheck.bootstrap.wiring.Workspace;
import dev.crosscheck.report.text.Output;
import dev.crosscheck.report.text.TextTable;
import dev.crosscheck.report.text.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "plan",
    description = "Connects and validates, and shows what a check would do, without scanning.")
@SuppressWarnings("NullAway.Init")
final class PlanCommand implements Callable<Integer> {
  private static final String INDENT = "  ";

  @ParentCommand Crosscheck root;

  @Parameters(
      paramLabel = "JOB",
      arity = "1..*",
      description = "A job file, or a folder of *.json job files.")
  List<Path> jobs = new ArrayList<>();

  @Override
  public Integer call() {
    Output output = new Output(root.host.terminal().out());
    List<String> failed = new ArrayList<>();
    try (Workspace workspace = root.workspace(JobFiles.read(jobs))) {
      for (Workspace.Member member : workspace.members()) {
        String name = member.file().name();
        try {
          Job job = member.toolkit().reader().read(member.file(), Instant.now()).jobOrThrow();
          output.print(lines(job, member.toolkit().plan(job)));
        } catch (RuntimeException | Error e) {
          failed.add(name);
          root.trace(e);
          String cause = root.secrets.hide(FailureText.describe(e));
          output.print(
              ("ERROR  " + name + "\n\n" + cause.indent(INDENT.length()) + "\n").lines().toList());
        }
      }
      int all = workspace.members().size();
      if (all > 1) {
        String which = failed.isEmpty() ? "" : "; not " + Words.some(failed, 20);
        output.print(List.of((all - failed.size()) + " of " + all + " jobs can run" + which));
      }
    }
    return failed.isEmpty() ? 0 : Crosscheck.FAILED;
  }

  private static List<String> lines(Job job, PlanSummary plan) {
    TextTable facts = new TextTable("<<");
    side(facts, "source", plan.source());
    side(facts, "target", plan.target());
    String key = plan.key().isEmpty() ? "whole rows" : String.join(", ", plan.key());
    facts.row("scope", job.mode().scope().scanType() + " by " + key);
    facts.row(
        "lag",
        plan.maxLag().isZero() ? "no wait" : "waits at most " + Words.duration(plan.maxLag()));
    names(facts, "excluded", plan.excludedColumns());
    names(facts, "target lacks", plan.schema().missingInTarget());
    names(facts, "only in target", plan.schema().extraInTarget());
    TextTable pairs = new TextTable("<<<<<").row("source", "type", "target", "type", "rule");
    for (PlanSummary.Pair pair : plan.pairs()) {
      pairs.row(pair.source(), pair.sourceType(), pair.target(), pair.targetType(), pair.rule());
    }
    List<String> lines = new ArrayList<>(List.of("PLAN  " + job.name(), ""));
    lines.addAll(facts.lines(INDENT));
    lines.add("");
    lines.addAll(pairs.lines(INDENT));
    plan.notes().forEach(note -> lines.add(INDENT + "note: " + note));
    lines.add("");
    return lines;
  }

  private static void side(TextTable facts, String role, PlanSummary.SidePart side) {
    long rows = side.estimatedRows();
    facts.row(
        role,
        side.table() + ", " + (rows < 0 ? "size unknown" : "about " + Words.count(rows, "row")));
    side.reading().forEach(step -> facts.row("", step));
  }

  private static void names(TextTable facts, String label, List<String> names) {
    if (!names.isEmpty()) {
      facts.row(label, String.join(", ", names));
    }
  }
}
