package dev.crosscheck.application.shard;

import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks every shard for every key, since nothing says where a key belongs. */
record ShardedLookup(List<KeyLookup> shards) implements KeyLookup {
  @Override
  public int connections() {
    return shards.stream().mapToInt(KeyLookup::connections).min().orElseThrow();
  }

  @Override
  public int batchSize() {
    return shards.stream().mapToInt(KeyLookup::batchSize).min().orElseThrow();
  }

  @Override
  public Session open() {
    return new Session() {
      // Shards may share a server, so a session holds only one of their connections at a time.
      private @Nullable Session current;

      @Override
      public RowCursor find(List<List<Value>> keys) {
        return new ShardCursor(
            IntStream.range(0, shards.size())
                .mapToObj(shard -> new ShardCursor.Part(shard, () -> moveTo(shard).find(keys)))
                .toList());
      }

      private Session moveTo(int shard) {
        close();
        current = shards.get(shard).open();
        return current;
      }

      @Override
      public void close() {
        Session open = current;
        current = null;
        if (open != null) {
          open.close();
        }
      }
    };
  }
}
