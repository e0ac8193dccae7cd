package dev.crosscheck.application.block;

import dev.crosscheck.domain.plan.ComparisonPlan;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Set;

/**
 * Which of a row's values a pass sends, besides its key and its digest.
 *
 * @param withheld the columns that are sent as NULL, but for the first, whose place holds a digest
 *     of them all
 * @param oneIn a power of two: values are sent for one key in so many, the same on both sides
 */
public record Shipment(BitSet withheld, int oneIn) implements Serializable {
  /** A sample of whole rows, which shows how the suspects tend to differ. */
  public static final Shipment DIGESTS = new Shipment(new BitSet(), 1024);

  public static final Shipment WHOLE_ROWS = new Shipment(new BitSet(), 1);

  public static Shipment only(ComparisonPlan plan, Set<String> columns) {
    BitSet withheld = new BitSet();
    for (int i = 0; i < plan.values().size(); i++) {
      withheld.set(i, !columns.contains(plan.values().get(i).name()));
    }
    return new Shipment(withheld, 1);
  }

  /** The column whose place holds the digest of those withheld; -1 if rows are sent whole. */
  public int standIn() {
    return withheld.nextSetBit(0);
  }

  public boolean shipsValuesOf(KeyBytes key) {
    return oneIn == 1 || (key.hash() >>> 16 & (oneIn - 1)) == 0;
  }

  /** The expected size of the values sent with a row. */
  public long valueBytes(ComparisonPlan plan, long bytesPerRow) {
    int columns = plan.values().size();
    return bytesPerRow * (columns - withheld.cardinality()) / Math.max(1, columns) / oneIn;
  }
}
