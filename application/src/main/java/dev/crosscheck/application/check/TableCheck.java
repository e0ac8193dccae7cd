package dev.crosscheck.application.check;

import dev.crosscheck.application.engine.ComparisonEngine;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.plan.PipelineAdvice;
import dev.crosscheck.domain.recheck.LagPolicy;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.value.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks one table against its copy: plan, screen, confirm. Jobs may share one instance. */
public final class TableCheck {
  private final ComparisonEngine engine;
  private final KeyFiles keyFiles;

  public TableCheck(ComparisonEngine engine, KeyFiles keyFiles) {
    this.engine = engine;
    this.keyFiles = keyFiles;
  }

  /** For programs that read no key files. */
  public TableCheck(ComparisonEngine engine) {
    this(
        engine,
        (path, keyNames) -> {
          throw new CheckException("A keybased check needs a TableCheck that was given KeyFiles");
        });
  }

  /**
   * Compares the job's two sides.
   *
   * @throws CheckException if there can be no verdict, as when the thread is interrupted
   */
  public Findings run(Job job, CheckContext context) {
    context.progress().begin("planning", -1);
    try (OpenJob open = OpenJob.open(job, engine);
        Passes passes = new Passes(open, engine, context.progress())) {
      Suspects suspects = new Screen(open, passes, keyFiles).run();
      LagPolicy lag = open.lagPolicy();
      Confirmation.Result result = new Confirmation(open, passes, context, suspects).run(lag);
      if (context.differencesFolder() != null) {
        context.progress().begin("writing the differences", -1);
        List<Column> key =
            suspects.plan().key().stream()
                .map(pair -> new Column(pair.name(), pair.rule().common()))
                .toList();
        engine.writeDifferences(key, result.mismatches(), context.differencesFolder());
      }
      return new FindingsAssembly(open, passes, suspects, result, lag).findings();
    }
  }

  /** Connects and validates the job, without scanning. */
  public PlanSummary plan(Job job) {
    try (OpenJob open = OpenJob.open(job, engine)) {
      ComparisonPlan plan = open.firstPlan();
      List<String> notes = new ArrayList<>();
      if (job.mode().scope() instanceof Scope.ListedKeys listed) {
        notes.add("Key files: " + Screen.openKeyFiles(keyFiles, listed.path(), plan).size() + ".");
      }
      if (open.hasOpenSchema()) {
        notes.add("A collection's columns are known only once its documents are read.");
      }
      PipelineAdvice.of(job.target().settings(), plan, new Counts(0, 0, 0, 0, 0, 0))
          .ifPresent(notes::add);
      LagPolicy lag = open.lagPolicy();
      Optional.ofNullable(lag.advice()).ifPresent(notes::add);
      return new PlanSummary(
          part(open, Role.SOURCE),
          part(open, Role.TARGET),
          ComparisonPlan.names(plan.key()),
          plan.pairs().stream().map(TableCheck::describe).toList(),
          plan.excludedColumns(),
          plan.schema(),
          lag.maxLag(),
          notes);
    }
  }

  private static PlanSummary.SidePart part(OpenJob open, Role role) {
    Table table = open.table(role);
    return new PlanSummary.SidePart(
        table.schema().label(), table.size().rows(), open.reader(role).explain(open.firstPlan()));
  }

  private static PlanSummary.Pair describe(ColumnPair pair) {
    boolean translated = !pair.source().steps().isEmpty() || !pair.target().steps().isEmpty();
    return new PlanSummary.Pair(
        pair.name(),
        pair.source().storedType().name(),
        pair.target().name(),
        pair.target().storedType().name(),
        pair.rule().describe() + (translated ? ", translated" : ""));
  }
}
