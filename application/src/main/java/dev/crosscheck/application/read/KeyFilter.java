package dev.crosscheck.application.read;

import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.block.PendingKeys;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Lets a scan drop most unwanted rows at once, before it decodes or ships them. It never drops a
 * wanted one, and the reducer drops those that slip through.
 */
final class KeyFilter implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int BITS_PER_KEY = 32;
  private static final int MOST_BITS = 1 << 28;

  // Few keys get an exact test too: each row that slips through costs Parquet a whole page.
  private static final int MOST_EXACT_KEYS = 200_000;

  private final BitSet bits;
  private final int mask;
  private final long[] hashes;
  private int added;

  KeyFilter(PendingKeys keys) {
    long size = Math.min(MOST_BITS, Long.highestOneBit(keys.count() + 64) * 2 * BITS_PER_KEY);
    bits = new BitSet((int) size);
    mask = (int) size - 1;
    hashes = new long[keys.count() <= MOST_EXACT_KEYS ? (int) keys.count() : 0];
    keys.forEach(this::add);
    Arrays.sort(hashes);
  }

  /** Whether a filter would drop enough of a table's rows to be worth making. */
  static boolean pays(long keys, long rows) {
    return keys <= MOST_EXACT_KEYS || (keys < MOST_BITS / 4 && (rows < 0 || keys < rows / 2));
  }

  private void add(KeyBytes key) {
    bits.set(key.nearHash() & mask);
    if (hashes.length > 0) {
      hashes[added++] = key.hash();
    }
  }

  boolean mayHold(KeyBytes key) {
    return bits.get(key.nearHash() & mask)
        && (hashes.length == 0 || Arrays.binarySearch(hashes, key.hash()) >= 0);
  }
}
