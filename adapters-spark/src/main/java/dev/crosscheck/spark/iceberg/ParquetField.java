package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.parquet.Decoding;
import dev.crosscheck.spark.parquet.RowGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.parquet.ParquetValueReader;
import org.apache.iceberg.shaded.org.apache.parquet.column.ColumnDescriptor;
import org.apache.iceberg.shaded.org.apache.parquet.schema.GroupType;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageType;
import org.apache.iceberg.shaded.org.apache.parquet.schema.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** How one field is read from one Parquet file. */
sealed interface ParquetField {

  /** The field's values by row position, for positions that never fall. */
  LongFunction<Value> in(RowGroup group);

  static ParquetField of(Field field, MessageType file, @Nullable Value constant) {
    if (constant != null) {
      return new Constant(constant);
    }
    List<String> names = new ArrayList<>();
    Type stored = file;
    for (NestedField step : field.path()) {
      stored = stored.isPrimitive() ? null : child(stored.asGroupType(), step.fieldId());
      if (stored == null) {
        return step.isOptional() && field.path().size() == 1 && step.initialDefault() == null
            ? new Constant(Value.NULL)
            : new Assembled(field, file);
      }
      names.add(stored.getName());
    }
    if (stored.isPrimitive()) {
      ColumnDescriptor column = file.getColumnDescription(names.toArray(String[]::new));
      Optional<Decoding> decoding = decoding(column, ColumnTypes.of(field.type()).family());
      if (decoding.isPresent() && column.getMaxRepetitionLevel() == 0) {
        return new Flat(column, decoding.get());
      }
    }
    return new Assembled(field, file);
  }

  record Constant(Value value) implements ParquetField {
    @Override
    public LongFunction<Value> in(RowGroup group) {
      return row -> value;
    }
  }

  record Flat(ColumnDescriptor column, Decoding decoding) implements ParquetField {
    @Override
    public LongFunction<Value> in(RowGroup group) {
      return group.column(column, decoding);
    }

    Optional<RowGroup.Bounds> bounds(RowGroup group) {
      return group.bounds(column, decoding);
    }
  }

  /** A nested, absent or unusual field, left to Iceberg's reader. */
  record Assembled(Field field, MessageType file) implements ParquetField {
    @Override
    public LongFunction<Value> in(RowGroup group) {
      return new LongFunction<>() {
        private @Nullable ParquetValueReader<Record> reader;
        private @Nullable Record record;
        private long next = group.firstRow();

        @Override
        public Value apply(long row) {
          if (reader == null) {
            reader = GenericParquetReaders.buildReader(Field.schemaOf(List.of(field)), file);
            reader.setPageSource(group);
          }
          for (; next <= row; next++) {
            record = reader.read(record);
          }
          return field.valueIn(Objects.requireNonNull(record));
        }
      };
    }
  }

  private static @Nullable Type child(GroupType group, int id) {
    for (Type child : group.getFields()) {
      if (child.getId() != null && child.getId().intValue() == id) {
        return child;
      }
    }
    return null;
  }

  private static Optional<Decoding> decoding(ColumnDescriptor column, Family family) {
    return Decoding.of(column.getPrimitiveType())
        .map(
            stored -> {
              if (stored == Decoding.FLOAT && family == Family.DOUBLE) {
                return Decoding.FLOAT_AS_DOUBLE;
              }
              return stored == Decoding.BYTES && family == Family.TEXT ? Decoding.TEXT : stored;
            })
        .filter(decoding -> decoding.type().family() == family);
  }
}
