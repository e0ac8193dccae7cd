package dev.crosscheck.application.compare;

import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;

/** Keeps each key that a partial scan came upon, once. */
public final class Choosing extends Stage {
  private static final long serialVersionUID = 1;

  public Choosing(ComparisonPlan plan) {
    super(plan, Disclosure.DEFAULTS);
  }

  @Override
  void visit(KeyRows key, BucketOutput out) {
    out.summary.listedKeys += key.listed ? 1 : 0;
    out.keepPending(key.key, KeyHistory.EMPTY);
  }
}
