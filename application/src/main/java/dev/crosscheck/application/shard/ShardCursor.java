package dev.crosscheck.application.shard;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of several shards' parts in turn, with one of them open at a time. */
final class ShardCursor implements RowCursor {
  /** Some rows of one shard. */
  record Part(int shard, Split rows) implements Serializable {}

  private final Iterator<Part> parts;
  private ReadStatistics statistics = ReadStatistics.NONE;
  private @Nullable RowCursor current;
  private int shard;

  ShardCursor(List<Part> parts) {
    this.parts = parts.iterator();
  }

  @Override
  public boolean next() {
    while (current == null || !current.next()) {
      if (current != null) {
        statistics = statistics.plus(current.statistics());
        close();
      }
      if (!parts.hasNext()) {
        return false;
      }
      Part part = parts.next();
      shard = part.shard();
      current = part.rows().open();
    }
    return true;
  }

  @Override
  public Value get(int column) {
    return requireNonNull(current).get(column);
  }

  @Override
  public boolean rejected() {
    return requireNonNull(current).rejected();
  }

  @Override
  public int shard() {
    return shard;
  }

  @Override
  public ReadStatistics statistics() {
    return current == null ? statistics : statistics.plus(current.statistics());
  }

  @Override
  public void close() {
    RowCursor open = current;
    current = null;
    if (open != null) {
      open.close();
    }
  }
}
