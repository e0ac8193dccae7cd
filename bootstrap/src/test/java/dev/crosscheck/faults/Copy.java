package dev.crosscheck.faults;

import dev.crosscheck.testing.IcebergCommit;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;

/**
 * The Iceberg table {@code shop.orders}: the source's rows, but one lost, one altered, one extra.
 */
final class Copy {
  private static final Schema SCHEMA =
      new Schema(
          Types.NestedField.required(1, "id", Types.IntegerType.get()),
          Types.NestedField.optional(2, "note", Types.StringType.get()));
  private static final int LOST_ID = 10;
  private static final int ALTERED_ID = Scene.ROWS - 10;

  private final Table table;
  private final DataFile data;

  Copy(Path warehouse) {
    table =
        new HadoopTables(new Configuration())
            .create(SCHEMA, warehouse.resolve("shop/orders").toString());
    data = allRows().commit().get(0);
  }

  Table table() {
    return table;
  }

  Path dataFile() {
    return Path.of(data.location());
  }

  /** Writes the same rows anew, as compaction does, and expires the snapshot that had the old. */
  void compactAndExpire() {
    long old = table.currentSnapshot().snapshotId();
    table.newRewrite().deleteFile(data).addFile(allRows().dataFiles().get(0)).commit();
    table.expireSnapshots().expireSnapshotId(old).commit();
  }

  void append(int id, String note) {
    new IcebergCommit(table).insert(List.of(row(id, note))).commit();
  }

  private IcebergCommit allRows() {
    return new IcebergCommit(table)
        .insert(
            IntStream.rangeClosed(1, Scene.ROWS + 1)
                .filter(id -> id != LOST_ID)
                .mapToObj(id -> row(id, id == ALTERED_ID ? "altered" : Scene.NOTE + id))
                .toList());
  }

  private static Record row(int id, String note) {
    return IcebergCommit.record(SCHEMA.asStruct(), id, note);
  }
}
