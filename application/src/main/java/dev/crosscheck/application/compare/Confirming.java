package dev.crosscheck.application.compare;

import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.block.Shipment;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;
import dev.crosscheck.domain.recheck.Sighting;
import dev.crosscheck.domain.tally.Mismatch;
import dev.crosscheck.domain.verdict.Holding;
import dev.crosscheck.domain.verdict.Judgement;
import java.io.Serializable;
import java.util.Set;

/** Judges each suspect by its values, and by what earlier looks saw. */
public final class Confirming extends Stage {
  private static final long serialVersionUID = 1;

  /** Which of a look's mismatches stand. The others' keys are looked at again. */
  public enum Round {
    INTERIM,
    /** The wait for lag came first, so those stand whose rows are as the screen saw them. */
    AFTER_WAIT,
    FINAL
  }

  /**
   * One reading of the suspects.
   *
   * @param sides those that are read; another is as it was at the previous look
   */
  public record Look(Round round, Set<Role> sides, Shipment shipment) implements Serializable {
    public Look {
      sides = Set.copyOf(sides);
    }
  }

  private final Look look;
  private final boolean keepsDifferences;

  public Confirming(
      ComparisonPlan plan, Disclosure disclosure, Look look, boolean keepsDifferences) {
    super(plan, disclosure);
    this.look = look;
    this.keepsDifferences = keepsDifferences;
  }

  @Override
  void visit(KeyRows key, BucketOutput out) {
    if (!key.wanted) {
      return;
    }
    countRows(key, out.summary);
    KeyHistory earlier = key.history();
    KeyHistory history =
        earlier.with(
            new Sighting(holding(key, Role.SOURCE, earlier), holding(key, Role.TARGET, earlier)));
    Judgement judgement =
        look.round() == Round.FINAL ? history.judgeFinally(judge) : history.judge(judge);
    if (judgement.agrees() || (stands(history) && !needsWholeRows(key, judgement))) {
      settle(key.key, judgement, history.latest(), out);
    } else {
      out.keepPending(key.key, look.shipment().standIn() < 0 ? history : earlier);
    }
  }

  private boolean stands(KeyHistory history) {
    return look.round() == Round.FINAL
        || (look.round() == Round.AFTER_WAIT && history.isAsScreened());
  }

  private boolean needsWholeRows(KeyRows key, Judgement judgement) {
    int standIn = look.shipment().standIn();
    return standIn >= 0
        && (judgement.columns().contains(standIn) || key.source.hasTie() || key.target.hasTie());
  }

  private Holding holding(KeyRows key, Role role, KeyHistory earlier) {
    return look.sides().contains(role) ? key.on(role).withValues(plan) : earlier.latest().on(role);
  }

  private void settle(KeyBytes key, Judgement judgement, Sighting seen, BucketOutput out) {
    if (!judgement.kind().isMismatch()) {
      out.summary.tally.count(judgement);
      return;
    }
    Mismatch mismatch =
        new Mismatch(
            key.copy(),
            key.values(plan.key().size()),
            judgement,
            seen.source().values(),
            seen.target().values());
    out.summary.tally.add(mismatch);
    if (keepsDifferences) {
      out.keepDifference(mismatch, plan);
    }
  }
}
