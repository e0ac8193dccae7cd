package dev.crosscheck.application.compare;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.equality.Rule;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.verdict.Holding;
import dev.crosscheck.domain.verdict.Judgement;
import java.util.List;
import java.util.Set;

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
    Judgement agreement = judge.byDigest(source, key.target.digestOnly());
    if (agreement != null) {
      out.summary.tally.count(agreement);
    } else {
      noteDifferingColumns(key, out.summary.oftenDifferent);
      out.keepPending(key.key, new KeyHistory(source, List.of()));
    }
  }

  private void noteDifferingColumns(KeyRows key, Set<String> columns) {
    List<Value> source = key.source.withValues(plan).values();
    List<Value> target = key.target.withValues(plan).values();
    for (int i = 0; source != null && target != null && i < source.size(); i++) {
      Rule rule = plan.values().get(i).rule();
      if (!rule.quickForm(Role.SOURCE, source.get(i))
          .equals(rule.quickForm(Role.TARGET, target.get(i)))) {
        columns.add(plan.values().get(i).name());
      }
    }
  }
}
