package dev.crosscheck.application.table;

import dev.crosscheck.domain.value.Value;
import java.util.Arrays;
import java.util.List;

/**
 * Rows, one at a time, for one thread. Ending early is never silent: a cursor that cannot give
 * every row once throws a {@link CheckException}, as does one whose thread is interrupted.
 */
public interface RowCursor extends AutoCloseable {
  boolean next();

  /**
   * The current row's value in one of {@link Read#columns}. Callers ask in any order, and only for
   * the key of a row that they do not want, so a reader gains by decoding late.
   */
  Value get(int column);

  default List<Value> valuesAt(int[] columns) {
    Value[] values = new Value[columns.length];
    Arrays.setAll(values, i -> get(columns[i]));
    return Arrays.asList(values);
  }

  /** Whether the current row fails {@link Read#where}; only with {@link Read#keepRejected}. */
  default boolean rejected() {
    return false;
  }

  /** Which of a side's shards holds the current row. */
  default int shard() {
    return 0;
  }

  /** The current row's line, in a text file; otherwise 0. */
  default long line() {
    return 0;
  }

  /** What the reading has taken and noticed so far. */
  default ReadStatistics statistics() {
    return ReadStatistics.NONE;
  }

  @Override
  void close();
}
