package dev.crosscheck.application.engine;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Snapshot;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.Value;
import java.util.List;
import java.util.Optional;

/** Rows that a program already holds, as one side of a check. */
public final class InMemoryTable implements Table {
  private static final int TYPICAL_BYTES_PER_VALUE = 16;

  private final TableSchema schema;
  private final List<List<Value>> rows;

  /** Each row has a value for each of the schema's columns, in their order. */
  public InMemoryTable(TableSchema schema, List<List<Value>> rows) {
    this.schema = schema;
    this.rows = rows.stream().map(List::copyOf).toList();
    if (rows.stream().anyMatch(row -> row.size() != schema.columns().size())) {
      throw new CheckException(
          schema.label() + ": each row needs a value for each of " + Names.of(schema.columns()));
    }
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  @Override
  public TableSize size() {
    return new TableSize(rows.size(), (long) TYPICAL_BYTES_PER_VALUE * schema.columns().size());
  }

  @Override
  public boolean evaluatesWhere() {
    return false;
  }

  @Override
  public Scan scan(Read read, Selection selection) {
    List<String> names = Names.of(schema.columns());
    List<Integer> places = read.columns().stream().map(c -> names.indexOf(c.column())).toList();
    Split split = new Rows(rows, read.columns(), places);
    return new Scan(List.of(split), selection instanceof Selection.All, 0);
  }

  @Override
  public Optional<Snapshot> snapshot() {
    return Optional.of(new Snapshot(null, true, List.of()));
  }

  @Override
  public boolean advance() {
    return false;
  }

  @Override
  public List<String> explain(Read read) {
    return List.of(rows.size() + " rows in memory");
  }

  private record Rows(List<List<Value>> rows, List<ColumnPath> columns, List<Integer> places)
      implements Split {
    @Override
    public RowCursor open() {
      return new RowCursor() {
        private int row = -1;

        @Override
        public boolean next() {
          return ++row < rows.size();
        }

        @Override
        public Value get(int column) {
          return columns.get(column).descend(rows.get(row).get(places.get(column)));
        }

        @Override
        public void close() {}
      };
    }
  }
}
