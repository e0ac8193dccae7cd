package dev.crosscheck.application.compare;

import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;
import dev.crosscheck.domain.recheck.Sighting;
import dev.crosscheck.domain.verdict.Holding;
import dev.crosscheck.domain.verdict.Judgement;
import java.util.List;

/** Passes the keys whose digests agree, and keeps every other as a suspect. */
public final class Screening extends Stage {
  private static final long serialVersionUID = 1;

  private final boolean onlyWanted;

  /** With {@code onlyWanted}, it ignores the keys that an earlier pass did not choose. */
  public Screening(ComparisonPlan plan, boolean onlyWanted) {
    super(plan, Disclosure.DEFAULTS);
    this.onlyWanted = onlyWanted;
  }

  @Override
  void visit(KeyRows key, BucketOutput out) {
    if (onlyWanted && !key.wanted) {
      return;
    }
    countRows(key, out.summary);
    Holding source = key.source.digestOnly();
    Holding target = key.target.digestOnly();
    Judgement agreement = judge.byDigest(source, target);
    if (agreement != null) {
      out.summary.tally.count(agreement);
    } else {
      out.summary.sample.add(key.source.withValues(plan), key.target.withValues(plan), judge);
      out.keepPending(key.key, new KeyHistory(new Sighting(source, target), List.of()));
    }
  }
}
