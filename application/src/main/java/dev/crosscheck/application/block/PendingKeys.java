package dev.crosscheck.application.block;

import dev.crosscheck.application.engine.Channel;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.engine.Kept;
import java.util.Iterator;
import java.util.function.Consumer;

/**
 * The keys that a pass left without a verdict, wherever it keeps them.
 *
 * @param successors about how many came straight after the key before them, as 8 does after 7
 */
public record PendingKeys(Kept kept, long count, long successors) {
  /** Whether they form runs of 16 or more, on average. */
  public boolean lieInRuns() {
    return count >= 16 * (count - successors);
  }

  public void forEach(Consumer<KeyBytes> action) {
    for (Iterator<byte[]> blocks = kept.blocks(Channel.KEYS); blocks.hasNext(); ) {
      for (Entry entry = new Entry(blocks.next()); entry.next(); ) {
        action.accept(entry.key());
      }
    }
  }

  /** Tells the next pass which keys it is about, and what was seen of them. */
  public Feed histories(Bucketing bucketing) {
    return new Feed.OfKept(kept, Channel.HISTORIES, Integer.MAX_VALUE, new Rebucket(bucketing));
  }
}
