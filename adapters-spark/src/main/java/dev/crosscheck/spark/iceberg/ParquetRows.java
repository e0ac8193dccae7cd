package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.parquet.ParquetFile;
import dev.crosscheck.spark.parquet.RowGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageType;

/** A Parquet file's rows. Moving on reads nothing; each column catches up when it is asked. */
final class ParquetRows implements FileRows {
  private final ParquetFile file;
  private final Span span;
  private final List<ParquetField> fields;
  private final Iterator<RowGroup> groups;
  private final List<LongFunction<Value>> columns = new ArrayList<>();
  private long row = -1;
  private long end;

  ParquetRows(
      ParquetFile file,
      Storage storage,
      Span span,
      List<Field> fields,
      Map<Integer, Value> constants,
      List<Ranges> selected)
      throws IOException {
    this.file = file;
    this.span = span;
    try {
      MessageType schema = withIds(file.schema(), storage);
      this.fields =
          fields.stream()
              .map(field -> ParquetField.of(field, schema, constants.get(field.id())))
              .toList();
      List<RowGroup> wanted = new ArrayList<>(file.rowGroups());
      wanted.removeIf(group -> !isInSpan(group));
      for (Ranges ranges : selected) {
        Field field = ranges.field();
        if (ParquetField.of(field, schema, constants.get(field.id()))
            instanceof ParquetField.Flat flat) {
          wanted.removeIf(group -> !flat.bounds(group).map(ranges::meet).orElse(true));
        }
      }
      groups = wanted.iterator();
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  @Override
  public boolean next() {
    row++;
    while (row >= end) {
      if (!groups.hasNext()) {
        return false;
      }
      RowGroup group = groups.next();
      row = Math.max(group.firstRow(), span.firstRow());
      end = Math.min(group.endRow(), span.endRow());
      columns.clear();
      fields.forEach(field -> columns.add(field.in(group)));
    }
    return true;
  }

  @Override
  public long position() {
    return row;
  }

  @Override
  public Value get(int field) {
    return columns.get(field).apply(row);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private boolean isInSpan(RowGroup group) {
    return group.endRow() > Math.max(group.firstRow(), span.firstRow())
        && group.firstRow() < span.endRow()
        && group.midpoint() >= span.firstByte()
        && group.midpoint() < span.endByte();
  }

  /** As Iceberg does: by the file's own IDs, else by name, else by order. */
  private static MessageType withIds(MessageType schema, Storage storage) {
    if (ParquetSchemaUtil.hasIds(schema)) {
      return schema;
    }
    NameMapping mapping = storage.mapping();
    return mapping == null
        ? ParquetSchemaUtil.addFallbackIds(schema)
        : ParquetSchemaUtil.applyNameMapping(schema, mapping);
  }
}
