package dev.crosscheck.soak;

import java.util.List;
import java.util.Map;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.connect.IcebergSinkConfig;
import org.apache.iceberg.connect.data.IcebergWriterResult;
import org.apache.iceberg.connect.data.SinkWriter;
import org.apache.iceberg.connect.transforms.DebeziumTransform;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;

/** Every change as a row, by the transform and the writer of Iceberg's Kafka Connect sink. */
final class ChangeLogCopy implements Copy {
  static final String TABLE = "change_log";

  private final Catalog catalog;
  private final DebeziumTransform<SinkRecord> transform = new DebeziumTransform<>();
  private final SinkWriter writer;

  ChangeLogCopy(Catalog catalog) {
    this.catalog = catalog;
    transform.configure(Map.of());
    Map<String, String> settings =
        Map.of(
            "iceberg.catalog.type", "hadoop",
            "iceberg.tables", NAMESPACE + "." + TABLE,
            "iceberg.tables.auto-create-enabled", "true");
    writer = new SinkWriter(catalog, new IcebergSinkConfig(settings));
  }

  @Override
  public void write(SinkRecord event) {
    writer.save(List.of(transform.apply(event)));
  }

  // In a log, two versions are both live if they tie for the latest offset.
  @Override
  public void writeKeepingOldVersion(SinkRecord update) {
    write(update);
    Struct change = (Struct) update.value();
    Struct twin = new Struct(change.schema());
    change.schema().fields().forEach(field -> twin.put(field, change.get(field)));
    twin.put("after", change.get("before"));
    write(
        update.newRecord(
            update.topic(), 0, update.keySchema(), update.key(), twin.schema(), twin, null));
  }

  @Override
  public void commit() {
    for (IcebergWriterResult result : writer.completeWrite().writerResults()) {
      AppendFiles append = catalog.loadTable(TableIdentifier.of(NAMESPACE, TABLE)).newAppend();
      result.dataFiles().forEach(append::appendFile);
      append.commit();
    }
  }
}
