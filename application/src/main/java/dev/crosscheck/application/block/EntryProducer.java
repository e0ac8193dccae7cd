package dev.crosscheck.application.block;

import dev.crosscheck.application.engine.BlockCursor;
import org.jspecify.annotations.Nullable;

/** A task that writes entries a few at a time, as its blocks are asked for. */
public abstract class EntryProducer implements BlockCursor {
  private final BucketWriter out;
  private boolean ended;

  protected EntryProducer(Bucketing bucketing) {
    this.out = new BucketWriter(bucketing);
  }

  /** Writes some entries, or none, and tells whether there may be more. */
  protected abstract boolean produce(BucketWriter out);

  @Override
  public final byte @Nullable [] next() {
    while (!ended && !out.hasFullBlock()) {
      if (!produce(out)) {
        ended = true;
        out.flushAll();
      }
    }
    return out.poll();
  }

  @Override
  public void close() {}
}
