package dev.crosscheck.application.compare;

import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;
import dev.crosscheck.domain.tally.Mismatch;
import dev.crosscheck.domain.verdict.Holding;
import dev.crosscheck.domain.verdict.Judgement;
import java.util.Set;

/** Judges each suspect by its values, and by what earlier looks saw. */
public final class Confirming extends Stage {
  private static final long serialVersionUID = 1;

  /** How far a look's verdicts stand. */
  public enum Round {
    /** A key that disagrees will be looked at again. */
    INTERIM,
    /** Every verdict stands. */
    FINAL,
    /** Only some columns' values came. A verdict stands if the other columns' digests agree. */
    FINAL_ON_SOME_COLUMNS
  }

  private final Round round;
  private final Set<Role> read;
  private final boolean keepsDifferences;

  /** A side that is not among those {@code read} is as it was at the previous look. */
  public Confirming(
      ComparisonPlan plan,
      Disclosure disclosure,
      Round round,
      Set<Role> read,
      boolean keepsDifferences) {
    super(plan, disclosure);
    this.round = round;
    this.read = Set.copyOf(read);
    this.keepsDifferences = keepsDifferences;
  }

  @Override
  void visit(KeyRows key, BucketOutput out) {
    if (!key.wanted) {
      return;
    }
    countRows(key, out.summary);
    if (round == Round.FINAL_ON_SOME_COLUMNS) {
      visitPartOfRow(key, out);
      return;
    }
    KeyHistory earlier = key.history();
    KeyHistory history =
        earlier.with(
            new KeyHistory.Look(
                holding(key, Role.SOURCE, earlier), holding(key, Role.TARGET, earlier)));
    Judgement judgement = round == Round.FINAL ? history.judgeFinally(judge) : history.judge(judge);
    if (judgement.agrees() || round == Round.FINAL) {
      settle(key.key, judgement, history.latest(), out);
    } else {
      out.keepPending(key.key, history);
    }
  }

  private void visitPartOfRow(KeyRows key, BucketOutput out) {
    Holding source = key.source.withValues(plan);
    Holding target = key.target.withValues(plan);
    boolean paired = source.rows() == 1 && target.rows() == 1;
    if (key.source.hasTie() || key.target.hasTie() || (paired && !source.isSameAs(target))) {
      out.keepPending(key.key, key.history());
    } else {
      Judgement judgement = paired ? judge.byValues(source, target) : judge.judge(source, target);
      settle(key.key, judgement, new KeyHistory.Look(source, target), out);
    }
  }

  private Holding holding(KeyRows key, Role role, KeyHistory earlier) {
    return read.contains(role) ? key.on(role).withValues(plan) : earlier.latest().on(role);
  }

  private void settle(KeyBytes key, Judgement judgement, KeyHistory.Look look, BucketOutput out) {
    if (!judgement.kind().isMismatch()) {
      out.summary.tally.count(judgement);
      return;
    }
    Mismatch mismatch =
        new Mismatch(
            key.copy(),
            key.values(plan.key().size()),
            judgement,
            look.source().values(),
            look.target().values());
    out.summary.tally.add(mismatch);
    if (keepsDifferences) {
      out.keepDifference(mismatch, plan);
    }
  }
}
