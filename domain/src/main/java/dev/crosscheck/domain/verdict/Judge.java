package dev.crosscheck.domain.verdict;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the verdict on what the two sides hold for one key. */
public record Judge(ComparisonPlan plan) implements Serializable {

  /** The verdict where digests alone prove agreement; otherwise null. */
  public @Nullable Judgement byDigest(Holding source, Holding target) {
    if (!source.isSameAs(target) || (source.rows() > 1 && !plan.isKeyless())) {
      return null;
    }
    return source.rows() == 1 ? Judgement.MATCHED : Judgement.matched(source.rows());
  }

  /** Needs the values of both sides, where each has one row and their digests differ. */
  public Judgement judge(Holding source, Holding target) {
    Judgement proved = byDigest(source, target);
    if (proved != null) {
      return proved;
    }
    Kind lack = source.rows() > target.rows() ? Kind.MISSING_IN_TARGET : Kind.EXTRA_IN_TARGET;
    if (plan.isKeyless()) {
      long paired = Math.min(source.rows(), target.rows());
      return new Judgement(lack, Math.abs(source.rows() - target.rows()), paired, List.of());
    } else if (source.rows() > 1 || target.rows() > 1) {
      return Judgement.of(Kind.DUPLICATE);
    } else if (source.rows() != target.rows()) {
      return Judgement.of(lack);
    }
    List<Integer> columns =
        differingColumns(requireNonNull(source.values()), requireNonNull(target.values()));
    return columns.isEmpty() ? Judgement.MATCHED : Judgement.different(columns);
  }

  private List<Integer> differingColumns(List<Value> source, List<Value> target) {
    List<Integer> columns = new ArrayList<>(2);
    for (int i = 0; i < source.size(); i++) {
      if (!plan.values().get(i).rule().same(source.get(i), target.get(i))) {
        columns.add(i);
      }
    }
    return columns;
  }

  /** The columns in which two rows of one side differ. */
  public BitSet changedColumns(Role role, List<Value> before, List<Value> after) {
    BitSet changed = new BitSet();
    for (int i = 0; i < before.size(); i++) {
      changed.set(i, !plan.values().get(i).rule().sameWithin(role, before.get(i), after.get(i)));
    }
    return changed;
  }
}
