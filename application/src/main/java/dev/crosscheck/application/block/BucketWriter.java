package dev.crosscheck.application.block;

import dev.crosscheck.application.engine.Blocks;
import dev.crosscheck.domain.encoding.ByteWriter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Packs one task's entries into blocks, by bucket, in bounded memory. */
public final class BucketWriter {
  private static final int BYTES_PER_TASK = 8 << 20;

  private final Bucketing bucketing;
  private final int blockBytes;
  private final Queue<byte[]> full = new ArrayDeque<>();
  private final ByteWriter[] open;
  private int current;

  public BucketWriter(Bucketing bucketing) {
    this.bucketing = bucketing;
    this.blockBytes = Math.max(2048, BYTES_PER_TASK / bucketing.buckets());
    this.open = new ByteWriter[bucketing.buckets()];
    Arrays.setAll(open, this::newBlock);
  }

  public void add(int flags, KeyBytes key, ByteWriter payload) {
    begin(flags, key).writeBytes(payload);
    end();
  }

  ByteWriter begin(int flags, KeyBytes key) {
    current = bucketing.bucketOf(key);
    Entry.writeStart(flags, key, open[current]);
    return open[current];
  }

  void end() {
    if (open[current].size() >= blockBytes) {
      flush(current);
    }
  }

  boolean hasFullBlock() {
    return !full.isEmpty();
  }

  byte @Nullable [] poll() {
    return full.poll();
  }

  void flushAll() {
    for (int bucket = 0; bucket < open.length; bucket++) {
      if (open[bucket].size() > Blocks.HEADER_BYTES) {
        flush(bucket);
      }
    }
  }

  private void flush(int bucket) {
    ByteWriter block = open[bucket];
    full.add(block.toBytes());
    if (block.size() > 4 * blockBytes) {
      open[bucket] = newBlock(bucket); // One large row must not leave a large buffer behind.
    } else {
      block.clear();
      Blocks.writeHeader(bucket, block);
    }
  }

  private ByteWriter newBlock(int bucket) {
    ByteWriter block = new ByteWriter();
    Blocks.writeHeader(bucket, block);
    return block;
  }
}
