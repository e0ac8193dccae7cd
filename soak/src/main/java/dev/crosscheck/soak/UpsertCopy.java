package dev.crosscheck.soak;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.BaseTaskWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.io.WriteResult;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;

/** The latest version of each row, through Iceberg's equality delta writer, as Flink writes it. */
final class UpsertCopy implements Copy {
  static final String TABLE = "upserts";

  private static final long FILE_BYTES = 128 << 20;
  private static final Schema SCHEMA =
      new Schema(
          List.of(
              Types.NestedField.required(1, "id", Types.LongType.get()),
              Types.NestedField.optional(2, "quantity", Types.IntegerType.get()),
              Types.NestedField.optional(3, "price", Types.DecimalType.of(10, 2)),
              Types.NestedField.optional(4, "note", Types.StringType.get()),
              Types.NestedField.optional(5, "updated_at", Types.TimestampType.withoutZone())),
          Set.of(1));
  private static final Schema KEY = SCHEMA.select("id");

  private final Table table;
  private Writer writer;

  UpsertCopy(Catalog catalog) {
    table = catalog.createTable(TableIdentifier.of(NAMESPACE, TABLE), SCHEMA);
    writer = new Writer(table);
  }

  @Override
  public void write(SinkRecord event) throws IOException {
    Struct change = (Struct) event.value();
    if (change.get("before") != null || change.getString("op").equals("c")) {
      Record key = GenericRecord.create(KEY);
      key.setField("id", ((Struct) event.key()).get("id"));
      writer.delta.deleteKey(key);
    }
    if (change.get("after") != null) {
      writer.write(row(change.getStruct("after")));
    }
  }

  @Override
  public void writeKeepingOldVersion(SinkRecord update) throws IOException {
    writer.write(row(((Struct) update.value()).getStruct("after")));
  }

  private static Record row(Struct values) {
    Record row = GenericRecord.create(SCHEMA);
    SCHEMA.columns().forEach(column -> row.setField(column.name(), values.get(column.name())));
    row.setField("updated_at", DateTimeUtil.timestampFromMicros(values.getInt64("updated_at")));
    return row;
  }

  @Override
  public void commit() throws IOException {
    WriteResult files = writer.complete();
    writer = new Writer(table);
    if (files.dataFiles().length + files.deleteFiles().length > 0) {
      RowDelta delta = table.newRowDelta();
      Arrays.stream(files.dataFiles()).forEach(delta::addRows);
      Arrays.stream(files.deleteFiles()).forEach(delta::addDeletes);
      delta.commit();
    }
  }

  /** The files of one commit. */
  private static final class Writer extends BaseTaskWriter<Record> {
    private final Delta delta = new Delta();

    Writer(Table table) {
      super(
          table.spec(),
          FileFormat.PARQUET,
          new GenericFileWriterFactory.Builder(table)
              .equalityFieldIds(new int[] {1})
              .equalityDeleteRowSchema(KEY)
              .build(),
          OutputFileFactory.builderFor(table, 0, 0).build(),
          table.io(),
          FILE_BYTES);
    }

    @Override
    public void write(Record row) throws IOException {
      delta.write(row);
    }

    @Override
    public void close() throws IOException {
      delta.close();
    }

    private final class Delta extends BaseEqualityDeltaWriter {
      private final InternalRecordWrapper wrapper = new InternalRecordWrapper(SCHEMA.asStruct());

      Delta() {
        super(null, SCHEMA, KEY);
      }

      @Override
      protected StructLike asStructLike(Record row) {
        return wrapper.wrap(row);
      }

      @Override
      protected StructLike asStructLikeKey(Record key) {
        return key;
      }
    }
  }
}
