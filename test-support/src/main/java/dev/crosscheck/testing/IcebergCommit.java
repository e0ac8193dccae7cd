package dev.crosscheck.testing;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** One commit to an Iceberg table, written with Iceberg's own writers as CDC sinks do. */
public final class IcebergCommit {
  private final Table table;
  private final FileFormat format;
  private final OutputFileFactory files;
  private final RowDelta delta;
  private final List<DataFile> written = new ArrayList<>();
  private PartitionSpec spec;

  public IcebergCommit(Table table) {
    this(table, FileFormat.PARQUET);
  }

  public IcebergCommit(Table table, FileFormat format) {
    this.table = table;
    this.format = format;
    files = OutputFileFactory.builderFor(table, 0, 0).format(format).build();
    delta = table.newRowDelta();
    spec = table.spec();
  }

  /** A record of the values, which are those of Iceberg's generic data model. */
  public static Record record(Types.StructType type, @Nullable Object... values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  /** Writes what follows under another of the table's specs. */
  public IcebergCommit under(PartitionSpec other) {
    spec = other;
    return this;
  }

  /** Adds a data file for each partition. */
  public IcebergCommit insert(Iterable<Record> rows) {
    byPartition(
        rows,
        (partition, records) -> {
          var writer = writers().build().newDataWriter(files.newOutputFile(), spec, partition);
          records.forEach(writer::write);
          close(writer);
          written.add(writer.toDataFile());
          delta.addRows(writer.toDataFile());
        });
    return this;
  }

  /** Deletes the older rows that equal these in the columns, and share their partition. */
  public IcebergCommit deleteEqual(Iterable<Record> rows, String... columns) {
    int[] ids = new int[columns.length];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = table.schema().findField(columns[i]).fieldId();
    }
    Schema keys = table.schema().select(columns);
    byPartition(
        rows,
        (partition, records) -> {
          var writer =
              writers()
                  .equalityDeleteRowSchema(keys)
                  .equalityFieldIds(ids)
                  .build()
                  .newEqualityDeleteWriter(files.newOutputFile(), spec, partition);
          records.forEach(row -> writer.write(project(row, keys.asStruct())));
          close(writer);
          delta.addDeletes(writer.toDeleteFile());
        });
    return this;
  }

  /** Adds one position delete file for data files of one partition. */
  public IcebergCommit deletePositions(List<DataFile> data, Collection<Long> positions) {
    DataFile first = data.get(0);
    var writer =
        writers()
            .build()
            .newPositionDeleteWriter(files.newOutputFile(), specOf(first), first.partition());
    for (String path : data.stream().map(DataFile::location).sorted().toList()) {
      positions.stream()
          .sorted()
          .forEach(position -> writer.write(PositionDelete.<Record>create().set(path, position)));
    }
    close(writer);
    delta.addDeletes(writer.toDeleteFile());
    return this;
  }

  /** Adds a deletion vector to a data file that has none. */
  public IcebergCommit deleteByVector(DataFile data, Collection<Long> positions) {
    var writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
            path -> null);
    positions.forEach(at -> writer.delete(data.location(), at, specOf(data), data.partition()));
    close(writer);
    writer.result().deleteFiles().forEach(delta::addDeletes);
    if (table.currentSnapshot() != null) {
      delta.validateFromSnapshot(table.currentSnapshot().snapshotId());
    }
    return this;
  }

  /** The data files so far. */
  public List<DataFile> dataFiles() {
    return List.copyOf(written);
  }

  public List<DataFile> commit() {
    delta.commit();
    return dataFiles();
  }

  private void byPartition(
      Iterable<Record> rows, BiConsumer<@Nullable PartitionKey, Iterable<Record>> write) {
    if (spec.isUnpartitioned()) {
      write.accept(null, rows);
      return;
    }
    Map<PartitionKey, List<Record>> partitions = new LinkedHashMap<>();
    for (Record row : rows) {
      PartitionKey key = new PartitionKey(spec, table.schema());
      key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
      partitions.computeIfAbsent(key, absent -> new ArrayList<>()).add(row);
    }
    partitions.forEach(write);
  }

  private static Record project(Record row, Types.StructType type) {
    Record projected = GenericRecord.create(type);
    for (Types.NestedField field : type.fields()) {
      Object value = row.getField(field.name());
      projected.setField(
          field.name(),
          value instanceof Record inner ? project(inner, field.type().asStructType()) : value);
    }
    return projected;
  }

  private PartitionSpec specOf(DataFile file) {
    return Objects.requireNonNull(table.specs().get(file.specId()));
  }

  private GenericFileWriterFactory.Builder writers() {
    return new GenericFileWriterFactory.Builder(table)
        .dataFileFormat(format)
        .deleteFileFormat(format);
  }

  private static void close(Closeable writer) {
    try {
      writer.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
