package dev.crosscheck.application.block;

import dev.crosscheck.application.engine.BlockCursor;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.engine.Progress;
import java.util.Iterator;

/** Hands the entries that one pass kept to the next, whose buckets are others. */
public record Rebucket(Bucketing bucketing) implements Feed.Task<Iterator<byte[]>> {
  @Override
  public BlockCursor open(Iterator<byte[]> blocks, Progress progress) {
    return new EntryProducer(bucketing) {
      @Override
      protected boolean produce(BucketWriter out) {
        if (!blocks.hasNext()) {
          return false;
        }
        for (Entry entry = new Entry(blocks.next()); entry.next(); ) {
          entry.copyTo(out);
        }
        return true;
      }
    };
  }
}
