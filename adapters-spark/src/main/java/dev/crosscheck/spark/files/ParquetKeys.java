package dev.crosscheck.spark.files;

import dev.crosscheck.application.table.KeyFiles.KeyFile;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.parquet.Decoding;
import dev.crosscheck.spark.parquet.FlatColumn;
import dev.crosscheck.spark.parquet.ParquetFile;
import dev.crosscheck.spark.parquet.RowGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.shaded.org.apache.parquet.schema.Type;

/** The keys in a range of rows of one row group of a Parquet file. */
record ParquetKeys(
    KeySource file,
    List<String> columns,
    List<Decoding> decodings,
    int group,
    long firstRow,
    long endRow)
    implements Split {
  private static final long ROWS_PER_SPLIT = 1_000_000;

  static KeyFile open(KeySource file, KeyColumns key) throws IOException {
    try (ParquetFile parquet = new ParquetFile(file.input())) {
      List<Type> fields = parquet.schema().getFields();
      List<String> names = fields.stream().map(Type::getName).toList();
      List<Type> keyFields = key.placesAmong(names).stream().map(fields::get).toList();
      List<String> columns = keyFields.stream().map(Type::getName).toList();
      List<Decoding> decodings = keyFields.stream().map(field -> decoding(field, key)).toList();
      List<RowGroup> groups = parquet.rowGroups();
      List<Split> splits = new ArrayList<>();
      long rows = 0;
      for (int group = 0; group < groups.size(); group++) {
        for (long end = groups.get(group).endRow(); rows < end; ) {
          long first = rows;
          rows = Math.min(first + ROWS_PER_SPLIT, end);
          splits.add(new ParquetKeys(file, columns, decodings, group, first, rows));
        }
      }
      List<ColumnType> types = decodings.stream().map(Decoding::type).toList();
      return new KeyFile(
          file.name(), types, false, KeyColumns.areOfDifferences(names), rows, splits);
    }
  }

  @Override
  public RowCursor open() {
    return new KeyCursor(file, () -> new Rows(new ParquetFile(file.input()), this));
  }

  private static Decoding decoding(Type field, KeyColumns key) {
    if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
      throw key.unreadable(field.getName(), "a nested value");
    }
    return Decoding.of(field.asPrimitiveType())
        .orElseThrow(() -> key.unreadable(field.getName(), field.getLogicalTypeAnnotation()));
  }

  private static final class Rows implements KeyCursor.Rows {
    private final ParquetFile file;
    private final List<FlatColumn> columns = new ArrayList<>();
    private final long end;
    private long row;

    Rows(ParquetFile file, ParquetKeys keys) {
      this.file = file;
      RowGroup group = file.rowGroups().get(keys.group);
      for (int i = 0; i < keys.columns.size(); i++) {
        String[] path = {keys.columns.get(i)};
        columns.add(group.column(file.schema().getColumnDescription(path), keys.decodings.get(i)));
      }
      row = keys.firstRow - 1;
      end = keys.endRow;
    }

    @Override
    public boolean next() {
      return ++row < end;
    }

    @Override
    public Value get(int column) {
      return columns.get(column).apply(row);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
