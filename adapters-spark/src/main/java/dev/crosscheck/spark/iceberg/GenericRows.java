package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.avro.PlannedDataReader;
import org.apache.iceberg.data.orc.GenericOrcReader;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.orc.ORC;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** The rows of an ORC, Avro or encrypted file, through Iceberg's generic readers. */
final class GenericRows implements FileRows {
  private final List<Field> fields;
  private final Map<Integer, Value> constants;
  private final CloseableIterable<Record> records;
  private @Nullable Iterator<Record> iterator;
  private @Nullable Record record;

  GenericRows(
      Storage storage,
      StoredFile file,
      Span span,
      List<Field> fields,
      Map<Integer, Value> constants) {
    this.fields = fields;
    this.constants = new HashMap<>(constants);
    List<Field> stored = new ArrayList<>(List.of(Field.of(MetadataColumns.ROW_POSITION)));
    fields.stream().filter(field -> !constants.containsKey(field.id())).forEach(stored::add);
    Schema schema = Field.schemaOf(stored);
    InputFile input = storage.open(file);
    long start = span.firstByte();
    long length = (span.endByte() == Span.END ? input.getLength() : span.endByte()) - start;
    records =
        switch (file.format()) {
          case ORC -> orc(ORC.read(input).split(start, length), schema, storage);
          case AVRO ->
              Avro.read(input)
                  .split(start, length)
                  .project(schema)
                  .withNameMapping(storage.mapping())
                  .createResolvingReader(PlannedDataReader::create)
                  .reuseContainers()
                  .build();
          case PARQUET ->
              Parquet.read(input)
                  .split(start, length)
                  .project(schema)
                  .withNameMapping(storage.mapping())
                  .createReaderFunc(type -> GenericParquetReaders.buildReader(schema, type))
                  .build();
          default ->
              throw new UnsupportedOperationException(
                  "the format " + file.format() + " is unknown");
        };
  }

  @Override
  public boolean next() {
    if (iterator == null) {
      iterator = records.iterator();
    }
    record = iterator.hasNext() ? iterator.next() : null;
    return record != null;
  }

  @Override
  public long position() {
    return Objects.requireNonNull(record).get(0, Long.class);
  }

  @Override
  public Value get(int field) {
    Value constant = constants.isEmpty() ? null : constants.get(fields.get(field).id());
    return constant != null ? constant : fields.get(field).valueIn(Objects.requireNonNull(record));
  }

  @Override
  public void close() throws IOException {
    records.close();
  }

  /** Iceberg's ORC reader refuses to fill in a column's default, so that is done here. */
  private CloseableIterable<Record> orc(ORC.ReadBuilder file, Schema schema, Storage storage) {
    Schema withoutDefaults =
        new Schema(
            schema.columns().stream()
                .map(
                    column ->
                        column.initialDefault() == null
                            ? column
                            : NestedField.optional(column.fieldId(), column.name(), column.type()))
                .toList());
    return file.project(
            TypeUtil.selectNot(withoutDefaults, Set.of(MetadataColumns.ROW_POSITION.fieldId())))
        .withNameMapping(storage.mapping())
        .createReaderFunc(
            type -> {
              for (NestedField column : schema.columns()) {
                // This is how it names a column that the file lacks.
                if (column.initialDefault() != null
                    && type.getFieldNames().contains(column.name() + "_r" + column.fieldId())) {
                  constants.put(
                      column.fieldId(), Values.of(column.type(), column.initialDefault()));
                }
              }
              return GenericOrcReader.buildReader(withoutDefaults, type);
            })
        .build();
  }
}
