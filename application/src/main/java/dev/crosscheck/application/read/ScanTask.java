package dev.crosscheck.application.read;

import dev.crosscheck.application.block.BucketWriter;
import dev.crosscheck.application.block.EntryProducer;
import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.engine.BlockCursor;
import dev.crosscheck.application.engine.Feed;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.translate.RowEncoder;
import dev.crosscheck.application.translate.RowLayout;
import dev.crosscheck.domain.value.Value;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one split, and encodes its rows that are in the window and may be wanted. */
record ScanTask(RowEncoder.Settings settings, @Nullable Window window, @Nullable KeyFilter filter)
    implements Feed.Task<Split> {

  @Override
  public BlockCursor open(Split split, Progress progress) {
    RowEncoder encoder = new RowEncoder(settings, progress);
    RowLayout layout = settings.layout();
    Predicate<KeyBytes> wanted = key -> filter == null || filter.mayHold(key);
    RowCursor rows = split.open();
    IntFunction<Value> ordering = column -> layout.storedOrder(rows, column);
    return new EntryProducer(settings.bucketing()) {
      @Override
      protected boolean produce(BucketWriter out) {
        if (!rows.next()) {
          encoder.finish(rows.statistics(), out);
          return false;
        }
        encoder.noteRow();
        if (window == null || window.contains(layout.role(), ordering)) {
          encoder.encode(rows, wanted, out);
        }
        return true;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
