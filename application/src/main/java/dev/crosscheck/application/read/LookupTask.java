package dev.crosscheck.application.read;

import dev.crosscheck.application.block.BucketWriter;
import dev.crosscheck.application.block.Entry;
import dev.crosscheck.application.block.EntryProducer;
import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.engine.BlockCursor;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.translate.RowEncoder;
import dev.crosscheck.application.translate.RowLayout;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fetches the rows of its share of the keys, in sorted batches, over one connection. */
record LookupTask(RowEncoder.Settings settings, KeyLookup lookup)
    implements Feed.Task<Iterator<byte[]>> {
  private static final int KEYS_SORTED_AT_ONCE = 100_000;

  @Override
  public BlockCursor open(Iterator<byte[]> keyBlocks, Progress progress) {
    return new Lookups(keyBlocks, new RowEncoder(settings, progress), this);
  }

  private static final class Lookups extends EntryProducer {
    private final Iterator<byte[]> keyBlocks;
    private final RowEncoder encoder;
    private final LookupTask task;
    private final List<StoredKey> sorted = new ArrayList<>();
    private int asked;
    private Predicate<KeyBytes> inBatch = key -> false;
    private ReadStatistics statistics = ReadStatistics.NONE;
    private KeyLookup.@Nullable Session session;
    private @Nullable RowCursor rows;

    Lookups(Iterator<byte[]> keyBlocks, RowEncoder encoder, LookupTask task) {
      super(task.settings.bucketing());
      this.keyBlocks = keyBlocks;
      this.encoder = encoder;
      this.task = task;
    }

    @Override
    protected boolean produce(BucketWriter out) {
      if (rows != null && rows.next()) {
        encoder.noteRow();
        encoder.encode(rows, inBatch, out);
      } else if (rows != null) {
        statistics = statistics.plus(rows.statistics());
        rows.close();
        rows = null;
      } else if (asked < sorted.size()) {
        findNextBatch();
      } else if (keyBlocks.hasNext()) {
        sortMoreKeys();
      } else {
        encoder.finish(statistics, out);
        return false;
      }
      return true;
    }

    private void sortMoreKeys() {
      RowLayout layout = task.settings.layout();
      sorted.clear();
      asked = 0;
      while (keyBlocks.hasNext() && sorted.size() < KEYS_SORTED_AT_ONCE) {
        for (Entry entry = new Entry(keyBlocks.next()); entry.next(); ) {
          StoredKey.addTo(sorted, entry.key(), layout.plan(), layout.role());
        }
      }
      sorted.sort(StoredKey.ORDER);
    }

    // A collation may give 'ABC' for 'abc'. Only the batch that asked for a row keeps it.
    private void findNextBatch() {
      List<StoredKey> batch =
          sorted.subList(asked, Math.min(sorted.size(), asked + task.lookup.batchSize()));
      asked += batch.size();
      inBatch = batch.stream().map(StoredKey::key).collect(Collectors.toSet())::contains;
      if (session == null) {
        session = task.lookup.open();
      }
      rows = session.find(StoredKey.distinctValues(batch));
    }

    @Override
    public void close() {
      try {
        if (rows != null) {
          rows.close();
        }
      } finally {
        if (session != null) {
          session.close();
        }
      }
    }
  }
}
