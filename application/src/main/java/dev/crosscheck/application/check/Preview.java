package dev.crosscheck.application.check;

import dev.crosscheck.application.read.KeyList;
import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.plan.PipelineAdvice;
import dev.crosscheck.domain.recheck.LagPolicy;
import dev.crosscheck.domain.result.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says what a check would do, without scanning. */
record Preview(OpenJob open, KeyFiles keyFiles) {
  PlanSummary summary() {
    ComparisonPlan plan = open.firstPlan();
    LagPolicy lag = open.lagPolicy();
    return new PlanSummary(
        side(Role.SOURCE),
        side(Role.TARGET),
        ComparisonPlan.names(plan.key()),
        plan.pairs().stream().map(Preview::describe).toList(),
        plan.excludedColumns(),
        plan.schema(),
        lag.maxLag(),
        notes(plan, lag));
  }

  private List<String> notes(ComparisonPlan plan, LagPolicy lag) {
    List<String> notes = new ArrayList<>();
    if (open.job().mode().scope() instanceof Scope.ListedKeys listed) {
      notes.add("Key files: " + KeyList.open(keyFiles, listed.path(), plan).files().size() + ".");
    }
    if (open.hasOpenSchema()) {
      notes.add("A collection's columns are known only once its documents are read.");
    }
    PipelineAdvice.of(open.job().target().settings(), plan, new Counts(0, 0, 0, 0, 0, 0))
        .ifPresent(notes::add);
    Optional.ofNullable(lag.advice()).ifPresent(notes::add);
    return notes;
  }

  private PlanSummary.SidePart side(Role role) {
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
