package dev.crosscheck.application.check;

import dev.crosscheck.application.block.PendingKeys;
import dev.crosscheck.application.compare.Confirming;
import dev.crosscheck.application.compare.PassSummary;
import dev.crosscheck.application.compare.Stage;
import dev.crosscheck.application.engine.Kept;
import dev.crosscheck.application.read.Shipment;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.LagPolicy;
import dev.crosscheck.domain.tally.Tally;
import dev.crosscheck.domain.verdict.Judgement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the suspects' rows and judges them, again and again while the copy may only be behind. */
final class Confirmation {
  // Past this, it pays to ship only the columns that the screen's sample showed to differ.
  private static final long BYTES_SHIPPED_WHOLE = 64 << 20;
  private static final Set<Role> BOTH = Set.of(Role.values());

  private final OpenJob open;
  private final Passes passes;
  private final CheckContext context;
  private final ComparisonPlan plan;
  private final Tally tally;
  private final List<Kept> mismatches = new ArrayList<>();
  private PendingKeys pending;
  private @Nullable PassSummary firstComparison;
  private Duration waited = Duration.ZERO;
  private long rechecked;

  /**
   * Every key's verdict.
   *
   * @param firstComparison the pass that read all keys in scope; null if there were none
   * @param mismatches what the passes kept for the {@code differences} reporter
   */
  record Result(
      Tally tally,
      @Nullable PassSummary firstComparison,
      List<Kept> mismatches,
      Duration waited,
      long keysRechecked) {}

  Confirmation(OpenJob open, Passes passes, CheckContext context, Suspects suspects) {
    this.open = open;
    this.passes = passes;
    this.context = context;
    this.plan = suspects.plan();
    this.tally = new Tally(plan, open.job().disclosure());
    this.pending = suspects.keys();
    this.firstComparison = suspects.screen();
    if (firstComparison != null) {
      tally.count(Judgement.matched(firstComparison.tally().counts().matched()));
    }
  }

  Result run(LagPolicy policy) {
    if (policy.maxLag().isZero()) {
      judgeOftenDifferentColumns();
      look("confirming", Confirming.Round.FINAL, BOTH, Shipment.wholeRows(plan));
    } else {
      look("confirming", Confirming.Round.INTERIM, BOTH, Shipment.wholeRows(plan));
      recheck(policy);
    }
    return new Result(tally, firstComparison, mismatches, waited, rechecked);
  }

  private void judgeOftenDifferentColumns() {
    Passes.Volume whole = passes.volumeOfKeys(plan, pending, Shipment.wholeRows(plan));
    if (firstComparison == null || plan.isKeyless() || whole.bytes() <= BYTES_SHIPPED_WHOLE) {
      return;
    }
    Set<String> columns = new HashSet<>(firstComparison.oftenDifferent());
    columns.addAll(ComparisonPlan.names(plan.order()));
    look("confirming", Confirming.Round.FINAL_ON_SOME_COLUMNS, BOTH, Shipment.only(plan, columns));
  }

  private void recheck(LagPolicy policy) {
    rechecked = pending.count();
    if (rechecked == 0) {
      return;
    }
    Waiting clock = context.waiting();
    Instant start = clock.now();
    boolean costly =
        BOTH.stream().anyMatch(role -> open.reader(role).scansServerFor(plan, rechecked));
    for (Duration time : policy.looks(costly)) {
      boolean last = time.equals(policy.maxLag());
      Duration pause = Duration.between(clock.now(), start.plus(time));
      if (pending.count() == 0 || (pause.isNegative() && !last)) {
        continue;
      }
      context.progress().begin("waiting for lag", -1);
      clock.pause(pause.isNegative() ? Duration.ZERO : pause);
      waited = Duration.between(start, clock.now());
      Set<Role> changed =
          BOTH.stream().filter(role -> open.table(role).advance()).collect(Collectors.toSet());
      if (last || !changed.isEmpty()) {
        Confirming.Round round = last ? Confirming.Round.FINAL : Confirming.Round.INTERIM;
        look("rechecking", round, changed, Shipment.wholeRows(plan));
      }
    }
  }

  private void look(String step, Confirming.Round round, Set<Role> sides, Shipment shipment) {
    if (pending.count() == 0) {
      return;
    }
    boolean keepsDifferences = context.differencesFolder() != null;
    Stage stage = new Confirming(plan, open.job().disclosure(), round, sides, keepsDifferences);
    Passes.Done done = passes.readKeys(step, plan, pending, sides, shipment, stage);
    if (!mismatches.contains(pending.kept())) {
      passes.release(pending);
    }
    pending = done.pending();
    tally.addAll(done.summary().tally());
    if (round != Confirming.Round.INTERIM) {
      mismatches.add(pending.kept());
    }
    if (firstComparison == null) {
      firstComparison = done.summary();
    }
  }
}
