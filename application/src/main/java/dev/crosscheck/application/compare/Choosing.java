package dev.crosscheck.application.compare;

import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;
import dev.crosscheck.domain.value.Value;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the keys of a partial scan: those that are listed, and some that the pass came upon. */
public final class Choosing extends Stage {
  private static final long serialVersionUID = 1;

  /** Which of the rows that the pass read add their keys. */
  public enum Also {
    EVERY_KEY,
    /** Those that only the target has. */
    EXTRA_KEYS,
    /** Those that should be hashed or masked, and are not. */
    CLEAR_KEYS
  }

  private final Also also;

  public Choosing(ComparisonPlan plan, Also also) {
    super(plan, Disclosure.DEFAULTS);
    this.also = also;
  }

  @Override
  void visit(KeyRows key, BucketOutput out) {
    if (key.wanted || isChosen(key, out.summary)) {
      out.summary.listedKeys += key.listed ? 1 : 0;
      out.keepPending(key.key, KeyHistory.EMPTY);
    }
  }

  private boolean isChosen(KeyRows key, PassSummary summary) {
    return switch (also) {
      case EVERY_KEY -> true;
      case EXTRA_KEYS -> {
        countRows(key, summary);
        yield key.source.rows() == 0 && key.target.rows() > 0;
      }
      case CLEAR_KEYS -> {
        List<Value> values = key.key.values(plan.key().size());
        yield IntStream.range(0, values.size())
            .anyMatch(i -> !plan.key().get(i).shown(values.get(i)).equals(values.get(i)));
      }
    };
  }
}
