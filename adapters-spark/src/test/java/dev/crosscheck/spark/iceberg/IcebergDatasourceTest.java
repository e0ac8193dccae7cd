package dev.crosscheck.spark.iceberg;

import static dev.crosscheck.testing.IcebergCommit.record;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.spark.runtime.SparkRuntime;
import dev.crosscheck.testing.IcebergCommit;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How catalogs are defined and tables found. */
class IcebergDatasourceTest {
  private static final Schema SCHEMA = new Schema(required(1, "id", Types.IntegerType.get()));

  @TempDir Path folder;
  private Lake lake;

  @BeforeEach
  void create() {
    lake = new Lake(folder);
    new IcebergCommit(lake.create("orders", SCHEMA))
        .insert(List.of(record(SCHEMA.asStruct(), 1)))
        .commit();
  }

  @Test
  void takesTheCatalogFromSparksSettings() {
    IcebergDatasource datasource =
        withSettings(
            "spark.sql.catalog.spark_catalog", "org.apache.iceberg.spark.SparkSessionCatalog",
            "spark.sql.catalog.spark_catalog.type", "hadoop",
            "spark.sql.catalog.spark_catalog.warehouse", "file:" + folder,
            "spark.sql.catalog.spark_catalog.default-namespace", "shop");

    Table table = datasource.open(new IcebergSettings(null, null, "orders", null, null));

    assertThat(Lake.texts(Lake.rows(table))).containsExactly("1");
  }

  @Test
  void appliesTheCatalogsHadoopSettings() {
    IcebergDatasource datasource =
        withSettings(
            "spark.sql.catalog.lake.type", "hadoop",
            "spark.sql.catalog.lake.warehouse", "own:/warehouse",
            "spark.sql.catalog.lake.hadoop.fs.own.impl", "com.example.OwnFileSystem");

    assertThatThrownBy(
            () -> datasource.open(new IcebergSettings("lake", "shop", "orders", null, null)))
        .isInstanceOf(CheckException.class)
        .hasMessageContainingAll("com.example.OwnFileSystem", "Add the jar");
  }

  @Test
  void aJobsOwnDefinitionReplacesSparks() {
    IcebergDatasource datasource =
        withSettings("spark.sql.catalog.lake.catalog-impl", "com.example.Other");

    assertThat(datasource.listTables(lake.settings(null, null))).containsExactly("orders");
  }

  @Test
  void namesWhatIsAbsent() {
    assertFails(lake.settings("order", null), "no Iceberg table 'shop.order'");
    assertFails(
        new IcebergSettings("other", "shop", "orders", null, null), "spark.sql.catalog.other");
    assertFails(catalog("type", "hadoop"), "warehouse");
    assertFails(catalog("type", "hive"), "no metastore");
    assertFails(catalog("type", "hadop"), "hadop");
  }

  @Test
  void keepsSecretsOutOfMessages() {
    IcebergSettings settings =
        catalog(
            "type",
            "jdbc",
            "warehouse",
            folder.toString(),
            "uri",
            "jdbc:none://127.0.0.1/db?password=hunter2");

    assertThatThrownBy(() -> lake.datasource.open(settings))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("No suitable driver")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void createsNothingInAJdbcCatalogsDatabase() throws SQLException {
    String url = "jdbc:h2:mem:untouched";
    try (var database = DriverManager.getConnection(url)) {
      assertFails(
          catalog("type", "jdbc", "warehouse", folder.toString(), "uri", url), "cannot be loaded");

      assertThat(database.getMetaData().getTables(null, "PUBLIC", null, null).next()).isFalse();
    }
  }

  private void assertFails(IcebergSettings settings, String message) {
    assertThatThrownBy(() -> lake.datasource.open(settings))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(message);
  }

  private static IcebergSettings catalog(String... properties) {
    Map<String, Secret> secrets = new HashMap<>();
    pairs(properties).forEach((name, value) -> secrets.put(name, new Secret(value)));
    return new IcebergSettings("lake", "shop", "orders", secrets, null);
  }

  private static IcebergDatasource withSettings(String... settings) {
    return new IcebergDatasource(new SparkRuntime(pairs(settings)));
  }

  private static Map<String, String> pairs(String... texts) {
    return IntStream.range(0, texts.length / 2)
        .boxed()
        .collect(Collectors.toMap(i -> texts[2 * i], i -> texts[2 * i + 1]));
  }
}
