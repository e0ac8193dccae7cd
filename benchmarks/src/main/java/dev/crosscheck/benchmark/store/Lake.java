package dev.crosscheck.benchmark.store;

import dev.crosscheck.benchmark.data.Field;
import dev.crosscheck.benchmark.data.GeneratedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.io.RollingDataWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Writes Iceberg tables with Iceberg's own writers and default settings. */
final class Lake {
  /** Key lists and equality deletes are of the reference table, whose first column this is. */
  private static final Schema ID = new Schema(NestedField.required(1, "id", Types.LongType.get()));

  private final HadoopCatalog catalog;

  Lake(Path warehouse) {
    catalog = new HadoopCatalog(new Configuration(), warehouse.toUri().toString());
  }

  Table table(String namespace, GeneratedTable source, NestedField... more) {
    var name = TableIdentifier.of(namespace, source.name());
    if (catalog.tableExists(name)) {
      return catalog.loadTable(name);
    }
    List<NestedField> columns = new ArrayList<>();
    for (Field field : source.fields()) {
      int id = columns.size() + 1;
      columns.add(
          source.key().contains(field.name())
              ? NestedField.required(id, field.name(), field.iceberg())
              : NestedField.optional(id, field.name(), field.iceberg()));
    }
    columns.addAll(List.of(more));
    return catalog.createTable(name, new Schema(columns));
  }

  static void append(Table table, Stream<Object[]> rows) throws IOException {
    AppendFiles append = table.newAppend();
    write(table, rows).forEach(append::appendFile);
    append.commit();
  }

  /** Gives a table the data files of another with the same columns, without copying them. */
  static void share(Table from, Table to) throws IOException {
    AppendFiles append = to.newAppend();
    try (var tasks = from.newScan().includeColumnStats().planFiles()) {
      tasks.forEach(task -> append.appendFile(task.file()));
    }
    append.commit();
  }

  /** One commit as an upserting writer makes it: equality deletes, and the new rows. */
  static void replace(Table table, LongStream ids, Stream<Object[]> rows) throws IOException {
    var deletes =
        new GenericFileWriterFactory.Builder(table)
            .equalityDeleteRowSchema(ID)
            .equalityFieldIds(new int[] {1})
            .build()
            .newEqualityDeleteWriter(files(table).newOutputFile(), table.spec(), null);
    Record key = GenericRecord.create(ID);
    try (deletes) {
      ids.forEach(id -> deletes.write(fill(key, id)));
    }
    RowDelta delta = table.newRowDelta().addDeletes(deletes.toDeleteFile());
    write(table, rows).forEach(delta::addRows);
    delta.commit();
  }

  static void writeKeys(Path folder, LongStream ids) throws IOException {
    Path file = Files.createDirectories(folder).resolve("keys.parquet");
    Record key = GenericRecord.create(ID);
    try (FileAppender<Record> keys =
        Parquet.write(org.apache.iceberg.Files.localOutput(file.toFile()))
            .schema(ID)
            .set(TableProperties.PARQUET_COMPRESSION, "zstd")
            .createWriterFunc(GenericParquetWriter::create)
            .overwrite()
            .build()) {
      ids.forEach(id -> keys.add(fill(key, id)));
    }
  }

  static Record fill(Record record, Object... values) {
    for (int index = 0; index < values.length; index++) {
      record.set(index, values[index]);
    }
    return record;
  }

  private static List<DataFile> write(Table table, Stream<Object[]> rows) throws IOException {
    var writer =
        new RollingDataWriter<>(
            new GenericFileWriterFactory.Builder(table).build(),
            files(table),
            table.io(),
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT,
            table.spec(),
            null);
    Record record = GenericRecord.create(table.schema());
    try (writer) {
      rows.forEach(row -> writer.write(fill(record, row)));
    }
    return writer.result().dataFiles();
  }

  private static OutputFileFactory files(Table table) {
    return OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PARQUET).build();
  }
}
