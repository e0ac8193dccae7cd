package dev.crosscheck.application.check;

import dev.crosscheck.application.block.PendingKeys;
import dev.crosscheck.application.block.Shipment;
import dev.crosscheck.application.compare.Confirming;
import dev.crosscheck.application.compare.Confirming.Round;
import dev.crosscheck.application.compare.PassSummary;
import dev.crosscheck.application.compare.Stage;
import dev.crosscheck.application.compare.SuspectSample;
import dev.crosscheck.application.engine.Kept;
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
  // Past this, it pays to ship only the columns that differed in the screen's sample.
  private static final long BYTES_SHIPPED_WHOLE = 64 << 20;
  private static final Set<Role> BOTH = Set.of(Role.values());

  private final OpenJob open;
  private final Passes passes;
  private final CheckContext context;
  private final ComparisonPlan plan;
  private final LagPolicy policy;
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

  Confirmation(
      OpenJob open, Passes passes, CheckContext context, Suspects suspects, LagPolicy policy) {
    this.open = open;
    this.passes = passes;
    this.context = context;
    this.plan = suspects.plan();
    this.policy = policy;
    this.tally = new Tally(plan, open.job().disclosure());
    this.pending = suspects.keys();
    this.firstComparison = suspects.screen();
    if (firstComparison != null) {
      tally.count(Judgement.matched(firstComparison.tally().counts().matched()));
    }
  }

  Result run() {
    Round round = policy.maxLag().isZero() ? Round.FINAL : Round.INTERIM;
    long bytes = passes.volumeOfKeys(plan, pending, Shipment.WHOLE_ROWS).bytes();
    if (firstComparison != null && bytes > BYTES_SHIPPED_WHOLE) {
      round = thinOut(firstComparison, round);
    }
    look("confirming", new Confirming.Look(round, BOTH, Shipment.WHOLE_ROWS));
    recheck();
    return new Result(tally, firstComparison, mismatches, waited, rechecked);
  }

  /** Judges very many suspects without their whole rows, and tells the round for the rest. */
  private Round thinOut(PassSummary screen, Round round) {
    SuspectSample sample = screen.sample();
    if (round == Round.INTERIM && sample.isMostlyWrong()) {
      if (!Suspects.areLargeShare(screen)) {
        return round;
      }
      // A look before the wait would read the table once more, and settle little.
      rechecked = pending.count();
      var unused = waitAndAdvance(policy.maxLag());
      waited = policy.maxLag();
      round = Round.AFTER_WAIT;
    }
    if (!plan.isKeyless()) {
      Set<String> columns = new HashSet<>(sample.differingColumns());
      columns.addAll(ComparisonPlan.names(plan.order()));
      Shipment some = Shipment.only(plan, columns);
      if (some.standIn() >= 0) {
        look("confirming", new Confirming.Look(round, BOTH, some));
      }
    }
    return round;
  }

  private void recheck() {
    if (pending.count() == 0) {
      return;
    }
    rechecked = Math.max(rechecked, pending.count());
    Duration waitedBefore = waited;
    Waiting clock = context.waiting();
    Instant start = clock.now();
    boolean costly =
        BOTH.stream().anyMatch(role -> open.reader(role).burdensServerFor(plan, pending.count()));
    for (Duration time : policy.looks(costly)) {
      boolean last = time.equals(policy.maxLag());
      Duration pause = Duration.between(clock.now(), start.plus(time));
      if (pending.count() == 0 || (pause.isNegative() && !last)) {
        continue;
      }
      Set<Role> changed = waitAndAdvance(pause.isNegative() ? Duration.ZERO : pause);
      waited = waitedBefore.plus(Duration.between(start, clock.now()));
      if (last || !changed.isEmpty()) {
        Round round = last ? Round.FINAL : Round.INTERIM;
        look("rechecking", new Confirming.Look(round, changed, Shipment.WHOLE_ROWS));
      }
    }
  }

  /** Tells which sides' data may have changed. */
  private Set<Role> waitAndAdvance(Duration pause) {
    context.progress().begin("waiting for lag", -1);
    context.waiting().pause(pause);
    return BOTH.stream().filter(role -> open.table(role).advance()).collect(Collectors.toSet());
  }

  private void look(String step, Confirming.Look look) {
    if (pending.count() == 0) {
      return;
    }
    boolean keepsDifferences = context.differencesFolder() != null;
    Stage stage = new Confirming(plan, open.job().disclosure(), look, keepsDifferences);
    Passes.Done done = passes.readKeys(step, plan, pending, look.sides(), look.shipment(), stage);
    if (!mismatches.contains(pending.kept())) {
      passes.release(pending);
    }
    pending = done.pending();
    tally.addAll(done.summary().tally());
    if (look.round() != Round.INTERIM) {
      mismatches.add(pending.kept());
    }
    if (firstComparison == null) {
      firstComparison = done.summary();
    }
  }
}
