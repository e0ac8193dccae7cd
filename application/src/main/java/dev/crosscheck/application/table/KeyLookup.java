package dev.crosscheck.application.table;

import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.List;

/** Reads rows by key. It may be used on another machine. */
public interface KeyLookup extends Serializable {
  /** The most sessions that may be open at once. */
  int connections();

  /** The most keys that one {@link Session#find} takes. */
  int batchSize();

  Session open();

  /** One connection. */
  interface Session extends AutoCloseable {
    /**
     * Every row that has one of the keys, once. It may give others too, as under a collation that
     * ignores case. The keys are distinct and in {@link ValueOrder}. They may hold NULL, or a value
     * that the column cannot store and that so finds nothing.
     */
    RowCursor find(List<List<Value>> keys);

    @Override
    void close();
  }
}
