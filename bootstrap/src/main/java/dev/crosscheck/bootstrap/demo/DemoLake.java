package dev.crosscheck.bootstrap.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Writes query results to Iceberg tables, as a CDC sink would. The key is the column {@code id}.
 */
final class DemoLake {
  private final HadoopCatalog catalog;

  DemoLake(Path warehouse) {
    catalog = new HadoopCatalog(new Configuration(), "file:" + warehouse);
  }

  /** Creates the table, with the rows as its first commit. */
  void append(String name, ResultSet rows) throws SQLException, IOException {
    Table table =
        catalog.createTable(TableIdentifier.of("shop", name), schemaOf(rows.getMetaData()));
    table.newAppend().appendFile(dataFile(table, records(table.schema(), rows))).commit();
  }

  void upsert(String name, ResultSet rows) throws SQLException, IOException {
    Table table = catalog.loadTable(TableIdentifier.of("shop", name));
    List<GenericRecord> records = records(table.schema(), rows);
    Schema key = table.schema().select("id");
    EqualityDeleteWriter<GenericRecord> deletes =
        Parquet.writeDeletes(newFile(table))
            .forTable(table)
            .rowSchema(key)
            .equalityFieldIds(key.findField("id").fieldId())
            .createWriterFunc(GenericParquetWriter::create)
            .buildEqualityWriter();
    try (deletes) {
      deletes.write(records);
    }
    table
        .newRowDelta()
        .addDeletes(deletes.toDeleteFile())
        .addRows(dataFile(table, records))
        .commit();
  }

  private static DataFile dataFile(Table table, List<GenericRecord> records) throws IOException {
    DataWriter<GenericRecord> writer =
        Parquet.writeData(newFile(table))
            .forTable(table)
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer) {
      writer.write(records);
    }
    return writer.toDataFile();
  }

  private static OutputFile newFile(Table table) {
    return table
        .io()
        .newOutputFile(table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet"));
  }

  private static List<GenericRecord> records(Schema schema, ResultSet rows) throws SQLException {
    List<GenericRecord> records = new ArrayList<>();
    while (rows.next()) {
      GenericRecord row = GenericRecord.create(schema);
      for (int column = 0; column < row.size(); column++) {
        Type.TypeID type = schema.columns().get(column).type().typeId();
        Class<?> javaType =
            type == Type.TypeID.TIMESTAMP
                ? LocalDateTime.class
                : type == Type.TypeID.STRING ? String.class : type.javaClass();
        row.set(column, rows.getObject(column + 1, javaType));
      }
      records.add(row);
    }
    return records;
  }

  private static Schema schemaOf(ResultSetMetaData columns) throws SQLException {
    List<Types.NestedField> fields = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      Type type =
          switch (JDBCType.valueOf(columns.getColumnType(column))) {
            case BIGINT, INTEGER -> Types.LongType.get();
            case DECIMAL, NUMERIC -> Types.DecimalType.of(18, 2);
            case BOOLEAN -> Types.BooleanType.get();
            case TIMESTAMP -> Types.TimestampType.withoutZone();
            default -> Types.StringType.get();
          };
      fields.add(Types.NestedField.optional(column, columns.getColumnLabel(column), type));
    }
    return new Schema(fields);
  }
}
