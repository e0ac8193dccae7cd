package dev.crosscheck.application.compare;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.verdict.Holding;
import dev.crosscheck.domain.verdict.Judge;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the few suspects whose whole rows came with the screen tell of all the others. */
public final class SuspectSample implements Serializable {
  private static final long serialVersionUID = 1;

  private final Set<String> differingColumns = new HashSet<>();
  private long keys;
  private long wrongKeys;

  /** Takes no notice of a key whose values did not come. */
  void add(Holding source, Holding target, Judge judge) {
    List<Value> left = source.values();
    List<Value> right = target.values();
    if (left == null && right == null) {
      return;
    }
    keys++;
    wrongKeys += judge.judge(source, target).agrees() ? 0 : 1;
    for (int i = 0; left != null && right != null && i < left.size(); i++) {
      ColumnPair pair = judge.plan().values().get(i);
      Value form = pair.rule().quickForm(Role.SOURCE, left.get(i));
      if (!form.equals(pair.rule().quickForm(Role.TARGET, right.get(i)))) {
        differingColumns.add(pair.name());
      }
    }
  }

  void addAll(SuspectSample other) {
    differingColumns.addAll(other.differingColumns);
    keys += other.keys;
    wrongKeys += other.wrongKeys;
  }

  /** The columns that made digests differ. */
  public Set<String> differingColumns() {
    return Set.copyOf(differingColumns);
  }

  /** False where most suspects differ only in form, or within a tolerance. */
  public boolean isMostlyWrong() {
    return 2 * wrongKeys > keys;
  }
}
