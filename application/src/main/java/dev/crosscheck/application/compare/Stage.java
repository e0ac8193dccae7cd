package dev.crosscheck.application.compare;

import dev.crosscheck.application.block.Entry;
import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.block.ReadAccount;
import dev.crosscheck.application.engine.Reducer;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.tally.Tally;
import dev.crosscheck.domain.verdict.Judge;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a pass does with each key, once its entries are together. */
public abstract sealed class Stage implements Reducer<PassSummary>
    permits Choosing, Screening, Confirming {
  private static final long serialVersionUID = 1;

  final ComparisonPlan plan;
  final Judge judge;
  private final Disclosure disclosure;

  Stage(ComparisonPlan plan, Disclosure disclosure) {
    this.plan = plan;
    this.judge = new Judge(plan);
    this.disclosure = disclosure;
  }

  abstract void visit(KeyRows key, BucketOutput out);

  /** Adds up what the reducing tasks found. */
  public final PassSummary total(List<PassSummary> parts) {
    PassSummary total = new PassSummary(new Tally(plan, disclosure));
    parts.forEach(total::addAll);
    return total;
  }

  /** Settles which rows of the key are live, and counts them. */
  final void countRows(KeyRows key, PassSummary summary) {
    key.source.settle(Role.SOURCE, judge);
    key.target.settle(Role.TARGET, judge);
    summary.sourceRows += key.source.rows();
    summary.targetRows += key.target.rows();
  }

  @Override
  public final Reduction<PassSummary> start() {
    PassSummary summary = total(List.of());
    return new Reduction<>() {
      private int expectedKeys;

      @Override
      public List<byte[]> reduce(Iterator<byte[]> bucket) {
        Map<KeyBytes, KeyRows> keys = new LinkedHashMap<>(2 * expectedKeys);
        bucket.forEachRemaining(block -> group(block, keys, summary));
        expectedKeys = keys.size();
        BucketOutput out = new BucketOutput(summary);
        for (KeyRows key : keys.values()) {
          visit(key, out);
        }
        return out.blocks();
      }

      @Override
      public PassSummary summary() {
        return summary;
      }
    };
  }

  private void group(byte[] block, Map<KeyBytes, KeyRows> keys, PassSummary summary) {
    for (Entry entry = new Entry(block); entry.next(); ) {
      if (!entry.has(Entry.ACCOUNT)) {
        keys.computeIfAbsent(entry.key(), KeyRows::new).add(entry, plan);
      } else if (entry.has(Entry.TARGET)) {
        summary.targetAccount = summary.targetAccount.plus(ReadAccount.readFrom(entry.payload()));
      } else {
        summary.sourceAccount = summary.sourceAccount.plus(ReadAccount.readFrom(entry.payload()));
      }
    }
  }
}
