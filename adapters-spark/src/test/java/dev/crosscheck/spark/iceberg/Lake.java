package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.jspecify.annotations.Nullable;

/** A Hadoop catalog in a folder, and the datasource that reads it. */
final class Lake {
  private static final SparkRuntime RUNTIME = new SparkRuntime(Map.of());

  final IcebergDatasource datasource = new IcebergDatasource(RUNTIME);
  private final Path warehouse;
  private final HadoopCatalog catalog;

  Lake(Path warehouse) {
    this.warehouse = warehouse;
    Configuration hadoop = new Configuration(RUNTIME.hadoopConfiguration());
    hadoop.set("fs.file.impl", WithoutChmod.class.getName());
    hadoop.set("fs.file.impl.disable.cache", "true");
    catalog = new HadoopCatalog(hadoop, warehouse.toString());
  }

  org.apache.iceberg.Table create(String name, Schema schema) {
    return create(name, schema, PartitionSpec.unpartitioned(), Map.of());
  }

  org.apache.iceberg.Table create(
      String name, Schema schema, PartitionSpec spec, Map<String, String> properties) {
    return catalog.createTable(TableIdentifier.of("shop", name), schema, spec, properties);
  }

  void drop(String name) {
    catalog.dropTable(TableIdentifier.of("shop", name));
  }

  IcebergSettings settings(@Nullable String table, @Nullable String version) {
    return new IcebergSettings(
        "lake",
        "shop",
        table,
        Map.of("type", new Secret("hadoop"), "warehouse", new Secret(warehouse.toString())),
        version);
  }

  Table open(String table) {
    return datasource.open(settings(table, null));
  }

  /** The columns, dotted where nested; the first is the key. */
  static Read read(String... columns) {
    List<ColumnPath> paths =
        Stream.of(columns).map(column -> ColumnPath.of(column.split("\\."))).toList();
    return new Read(paths, List.of(paths.get(0).column()), null, null, false);
  }

  static Read readAll(Table table) {
    return read(table.schema().columns().stream().map(Column::name).toArray(String[]::new));
  }

  static List<List<Value>> rows(Table table) {
    return rows(table, readAll(table), new Selection.All());
  }

  /** Reads as an executor would, from copies of the splits. */
  static List<List<Value>> rows(Table table, Read read, Selection selection) {
    List<List<Value>> rows = new ArrayList<>();
    for (Split split : table.scan(read, selection).splits()) {
      try (RowCursor cursor = SerializationUtils.roundtrip(split).open()) {
        while (cursor.next()) {
          rows.add(IntStream.range(0, read.columns().size()).mapToObj(cursor::get).toList());
        }
      }
    }
    return rows;
  }

  static List<String> texts(List<List<Value>> rows) {
    return rows.stream()
        .map(row -> row.stream().map(ValueText::of).collect(Collectors.joining(" ")))
        .toList();
  }

  /** Hadoop's own starts a process for each file that it makes. */
  public static final class WithoutChmod extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }
}
