package dev.crosscheck.application.table;

import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.value.ColumnType;
import java.util.List;
import java.util.Optional;

/**
 * One side's table, as the driver sees it. It is only ever read. Its methods may connect, but hold
 * no connection once they return, and they fail with a {@link CheckException}.
 */
public interface Table extends AutoCloseable {
  TableSchema schema();

  TableSize size();

  /** Whether the table runs {@link Read#where} itself. If not, it is Spark SQL and never passed. */
  boolean evaluatesWhere();

  /** Plans the reading of the selected rows. Its splits hold each such row exactly once. */
  Scan scan(Read read, Selection selection);

  /**
   * Reads rows by key through an index. Empty where there is none, or where a look-up could miss a
   * row: the table is then scanned instead.
   *
   * @param keyTypes of the values that will be asked for, which matter only to a column of the
   *     family ANY
   */
  default Optional<KeyLookup> lookup(Read read, List<ColumnType> keyTypes) {
    return Optional.empty();
  }

  /**
   * Where the newest rows begin, among those that pass {@link Read#where} and whose first ordering
   * column is not NULL. Empty where the table cannot tell without a scan.
   */
  default Optional<NewestRows> newest(Read read, List<String> orderColumns, int rows) {
    return Optional.empty();
  }

  /** The snapshot that scans read; empty for a live table, whose rows can change at any time. */
  default Optional<Snapshot> snapshot() {
    return Optional.empty();
  }

  /** Moves on to the newest snapshot, unless the job pinned one, and tells if the data changed. */
  default boolean advance() {
    return true;
  }

  /** Checks that the read can run, without scanning, and says how: the SQL, or the files. */
  List<String> explain(Read read);

  @Override
  default void close() {}
}
