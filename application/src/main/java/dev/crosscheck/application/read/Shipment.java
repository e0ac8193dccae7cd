package dev.crosscheck.application.read;

import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.domain.plan.ComparisonPlan;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Set;

/**
 * What a pass sends of each row besides its key: a digest of some columns, and the values of some.
 *
 * @param oneIn a power of two: values are sent for one key in so many, the same on both sides
 */
public record Shipment(BitSet digested, BitSet shipped, int oneIn) implements Serializable {
  private static final int SAMPLED_ONE_IN = 1024;

  /** Digests, and a sample of whole rows that shows which columns tend to differ. */
  public static Shipment digests(ComparisonPlan plan) {
    return new Shipment(all(plan), all(plan), SAMPLED_ONE_IN);
  }

  public static Shipment wholeRows(ComparisonPlan plan) {
    return new Shipment(all(plan), all(plan), 1);
  }

  /** The named columns' values, and a digest of the others, which are sent as NULL. */
  public static Shipment only(ComparisonPlan plan, Set<String> columns) {
    BitSet shipped = new BitSet();
    for (int i = 0; i < plan.values().size(); i++) {
      shipped.set(i, columns.contains(plan.values().get(i).name()));
    }
    BitSet digested = all(plan);
    digested.andNot(shipped);
    return new Shipment(digested, shipped, 1);
  }

  boolean shipsValuesOf(KeyBytes key) {
    return oneIn == 1 || (key.hash() >>> 16 & (oneIn - 1)) == 0;
  }

  /** The expected size of the values sent with a row. */
  public long valueBytes(ComparisonPlan plan, long bytesPerRow) {
    return bytesPerRow * shipped.cardinality() / Math.max(1, plan.values().size()) / oneIn;
  }

  private static BitSet all(ComparisonPlan plan) {
    BitSet all = new BitSet();
    all.set(0, plan.values().size());
    return all;
  }
}
