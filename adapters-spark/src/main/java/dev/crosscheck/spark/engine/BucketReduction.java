package dev.crosscheck.spark.engine;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.application.engine.BlockCursor;
import dev.crosscheck.application.engine.Blocks;
import dev.crosscheck.application.engine.Reducer;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Reduces one task's blocks, which arrive sorted by bucket. Its last block is the task's summary.
 */
final class BucketReduction<S extends Serializable> implements BlockCursor {
  /** The summary's address, which no channel has. */
  private static final byte[] SUMMARY_HEADER = new byte[Blocks.HEADER_BYTES];

  private final Reducer.Reduction<S> reduction;
  private final Iterator<byte[]> blocks;
  private final Queue<byte[]> output = new ArrayDeque<>();
  private byte @Nullable [] ahead;
  private long keptBytes;
  private boolean summarized;

  /** What one task found, and how much it kept. */
  record Summary<S>(S found, long keptBytes) implements Serializable {}

  BucketReduction(Reducer<S> reducer, Iterator<byte[]> sortedBlocks) {
    this.reduction = reducer.start();
    this.blocks = sortedBlocks;
    this.ahead = blocks.hasNext() ? blocks.next() : null;
  }

  static boolean isSummary(byte[] block) {
    return Blocks.address(block) == Blocks.address(SUMMARY_HEADER);
  }

  @SuppressWarnings("unchecked") // Frozen below, by a reducer of the same pass.
  static <S> Summary<S> summaryIn(byte[] block) {
    return (Summary<S>) Frozen.thaw(block, Blocks.HEADER_BYTES);
  }

  @Override
  public byte @Nullable [] next() {
    while (output.isEmpty() && ahead != null) {
      for (byte[] kept : reduction.reduce(bucket(Blocks.address(ahead)))) {
        keptBytes += kept.length;
        output.add(kept);
      }
    }
    if (output.isEmpty() && !summarized) {
      summarized = true;
      return Frozen.freeze(SUMMARY_HEADER, new Summary<>(reduction.summary(), keptBytes));
    }
    return output.poll();
  }

  private Iterator<byte[]> bucket(int address) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return ahead != null && Blocks.address(ahead) == address;
      }

      @Override
      public byte[] next() {
        byte[] block = requireNonNull(ahead);
        ahead = blocks.hasNext() ? blocks.next() : null;
        return block;
      }
    };
  }

  @Override
  public void close() {}
}
