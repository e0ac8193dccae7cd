package dev.crosscheck.application.check;

import dev.crosscheck.application.compare.PassSummary;
import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.application.table.Snapshot;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.plan.PipelineAdvice;
import dev.crosscheck.domain.recheck.LagPolicy;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Coverage;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.SideSummary;
import dev.crosscheck.domain.tally.Tally;
import dev.crosscheck.domain.value.Value;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Puts together what a finished check reports. */
record FindingsAssembly(
    OpenJob open, Passes passes, Suspects suspects, Confirmation.Result result, LagPolicy lag) {

  Findings findings() {
    Tally tally = result.tally();
    Counts counts = tally.counts();
    ComparisonPlan plan = suspects.plan();
    Long listed = suspects.keysListed();
    return new Findings(
        summary(Role.SOURCE),
        summary(Role.TARGET),
        new Coverage(
            ComparisonPlan.names(plan.key()),
            plan.pairs().size(),
            plan.excludedColumns(),
            listed,
            listed == null ? null : Long.valueOf(Math.max(0, listed - counts.total())),
            lag.maxLag(),
            result.waited(),
            result.keysRechecked()),
        counts,
        tally.columns(),
        plan.schema(),
        tally.samples(),
        tally.gaps(),
        notes(counts),
        LagPolicy.inconclusive(counts, open.job().mode().maxInFlight()));
  }

  private SideSummary summary(Role role) {
    Optional<Snapshot> snapshot = open.table(role).snapshot();
    ReadStatistics statistics = passes.reading(role).statistics();
    PassSummary first = result.firstComparison();
    return new SideSummary(
        open.table(role).schema().label(),
        first == null ? 0 : first.rows(role),
        snapshot.map(Snapshot::id).orElse(null),
        snapshot.flatMap(s -> s.dataCommits().stream().max(Comparator.naturalOrder())).orElse(null),
        passes.connections(role),
        statistics.longestStatement(),
        statistics.paused());
  }

  private List<String> notes(Counts counts) {
    Set<String> notes = new LinkedHashSet<>();
    Scope scope = open.job().mode().scope();
    Value newest = passes.reading(Role.TARGET).newest();
    boolean sawNewest = newest != Value.NULL && !(scope instanceof Scope.ListedKeys);
    if (sawNewest && result.tally().allNewerThan(newest)) {
      notes.add(
          "The copy looks behind: every mismatch is newer than the target's newest row. See whether"
              + " its pipeline is running.");
    }
    PipelineAdvice.of(open.job().target().settings(), suspects.plan(), counts)
        .ifPresent(notes::add);
    if (counts.mismatches() > 0 && lag.advice() != null) {
      notes.add(lag.advice());
    }
    if (scope instanceof Scope.ChangedSince) {
      notes.add("An incremental scan cannot see a lost delete of an older row; a full scan can.");
    }
    ComparisonPlan plan = suspects.plan();
    if (scope instanceof Scope.Newest && plan.order().get(0).isConcealed()) {
      notes.add(
          "Hashed or masked values have no order, so this scan cannot see rows that only the target has; set keyColumn to a time.");
    }
    boolean partOfACollection =
        open.table(Role.SOURCE).schema().open() && !(scope instanceof Scope.AllRows);
    if (partOfACollection && !plan.schema().extraInTarget().isEmpty()) {
      notes.add(
          "The target's own columns were not compared, though documents outside this scan may have them; a full scan tells.");
    }
    for (Role role : Role.values()) {
      notes.addAll(new TreeSet<>(passes.reading(role).statistics().notes()));
    }
    return List.copyOf(notes);
  }
}
