package dev.crosscheck.application.check;

import dev.crosscheck.application.compare.PassSummary;
import dev.crosscheck.application.report.Notes;
import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.application.table.Snapshot;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.LagPolicy;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Coverage;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.SideSummary;
import dev.crosscheck.domain.tally.Tally;
import java.util.Comparator;
import java.util.Optional;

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
        new Notes(open.job(), plan, tally, lag)
            .sentences(passes.account(Role.SOURCE), passes.account(Role.TARGET)),
        LagPolicy.inconclusive(counts, open.job().mode().maxInFlight()));
  }

  private SideSummary summary(Role role) {
    Optional<Snapshot> snapshot = open.table(role).snapshot();
    ReadStatistics statistics = passes.account(role).statistics();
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
}
