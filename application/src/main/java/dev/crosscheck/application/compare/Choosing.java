package dev.crosscheck.application.compare;

import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;

/** Keeps each key that a partial scan came upon, once. */
public final class Choosing extends Stage {
  private static final long serialVersionUID = 1;

  private final boolean leavesOutSourceKeys;

  private Choosing(ComparisonPlan plan, boolean leavesOutSourceKeys) {
    super(plan, Disclosure.DEFAULTS);
    this.leavesOutSourceKeys = leavesOutSourceKeys;
  }

  public static Choosing everyKey(ComparisonPlan plan) {
    return new Choosing(plan, false);
  }

  /** Keeps the keys that an earlier pass chose, and those that only the target has. */
  public static Choosing alsoExtraKeys(ComparisonPlan plan) {
    return new Choosing(plan, true);
  }

  @Override
  void visit(KeyRows key, BucketOutput out) {
    if (leavesOutSourceKeys && !key.wanted) {
      countRows(key, out.summary);
      if (key.source.rows() > 0 || key.target.rows() == 0) {
        return;
      }
    }
    out.summary.listedKeys += key.listed ? 1 : 0;
    out.keepPending(key.key, KeyHistory.EMPTY);
  }
}
