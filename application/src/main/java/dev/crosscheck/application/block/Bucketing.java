package dev.crosscheck.application.block;

import java.io.Serializable;

/**
 * How a pass divides keys, so that a reducer holds one small bucket at a time.
 *
 * @param keepsRuns whether consecutive keys stay together
 */
public record Bucketing(int buckets, boolean keepsRuns) implements Serializable {
  // About what a core's cache holds, once the entries have become objects.
  private static final long BYTES_PER_BUCKET = 256 << 10;

  // Enough that a size estimate which is far too low does no harm.
  private static final int FEWEST = 128;
  private static final int MOST = 8192;
  private static final long LARGEST_ENTRY_IN_A_RUN = 16 << 10;

  public static Bucketing of(long entries, long bytesPerEntry) {
    long buckets = Math.min(MOST, Math.max(FEWEST, entries * bytesPerEntry / BYTES_PER_BUCKET));
    return new Bucketing((int) buckets, bytesPerEntry <= LARGEST_ENTRY_IN_A_RUN);
  }

  int bucketOf(KeyBytes key) {
    long hash = keepsRuns ? key.hashOfRun() : key.hash();
    return (int) (((hash >>> Integer.SIZE) * buckets) >>> Integer.SIZE);
  }
}
