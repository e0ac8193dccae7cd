package dev.crosscheck.bootstrap.catalogs;

import static dev.crosscheck.testing.IcebergCommit.record;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.bootstrap.Json;
import dev.crosscheck.testing.IcebergCommit;
import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.Launch.Ended;
import dev.crosscheck.testing.PostgreSqlServer;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.SparkCluster;
import dev.crosscheck.testing.SqlServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One PostgreSQL table against its copy, through every kind of catalog, on disk and on S3. */
@Tag("slow")
class CatalogsTest {
  private static final TableIdentifier ORDERS = TableIdentifier.of("shop", "orders");
  private static final Schema SCHEMA =
      new Schema(
          NestedField.required(1, "id", Types.LongType.get()),
          NestedField.optional(2, "status", Types.StringType.get()));
  private static final String FULL_COUNTS =
      "{`total`: 301, `matched`: 298, `different`: 1, `missingInTarget`: 1, `extraInTarget`: 1, `duplicate`: 0, `inFlight`: 0}";

  @TempDir static Path warehouse;
  private static PostgreSqlServer postgres;
  private static String database;
  private static S3Server s3;
  private static HiveMetastore hive;
  private static RestCatalogServer rest;
  private static JdbcCatalog onS3;

  @TempDir Path folder;
  private final Map<String, String> sparkDefaults = new TreeMap<>();
  private final Map<String, String> environment =
      new HashMap<>(Map.of("AWS_EC2_METADATA_DISABLED", "true"));
  private final List<String> fullScans = new ArrayList<>();

  @BeforeAll
  static void start() throws IOException {
    postgres = PostgreSqlServer.shared();
    database = postgres.newDatabase();
    postgres.execute(
        database,
        "CREATE TABLE orders (id BIGINT PRIMARY KEY, status TEXT)",
        "INSERT INTO orders SELECT n, 'paid' FROM generate_series(1, 300) AS n");
    BaseTable local = fill(new HadoopCatalog(new Configuration(), warehouse.toString()));
    String metadataFile = local.operations().current().metadataFileLocation();
    hive = new HiveMetastore(metadataFile);
    try (JdbcCatalog catalog = jdbcCatalog("jdbc", Map.of("warehouse", warehouse.toString()))) {
      catalog.registerTable(ORDERS, metadataFile);
    }

    s3 = new S3Server();
    Map<String, String> storage = new HashMap<>(s3.icebergProperties());
    storage.put("warehouse", "s3a://" + S3Server.BUCKET + "/warehouse");
    onS3 = jdbcCatalog("s3", storage);
    // With this file, the same folder is a Hadoop catalog's table too.
    s3.put(
        "warehouse/shop/orders/metadata/v1.metadata.json",
        TableMetadataParser.toJson(fill(onS3).operations().current()));
    s3.put("keys/listed.csv", "id\n7\n8\n");
    rest = new RestCatalogServer(onS3, s3.icebergProperties());
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable server : Arrays.asList(rest, onS3, s3, hive)) {
      if (server != null) {
        server.close();
      }
    }
  }

  @Test
  void underRun() throws IOException {
    writeJobs(true);

    Ended run = crosscheck(List.of("run", "jobs", "--output", "s3a://lake/run"));

    assertFoundOnS3(run, "run");
  }

  @Test
  void underSubmitOnSpark41() throws IOException {
    writeJobs(true);

    Ended submit =
        submit(
            "4.1",
            "s3a://lake/submit",
            "(iceberg-aws-bundle|hadoop-aws|s3-transfer-manager|apache-client)-.*");

    assertFoundOnS3(submit, "submit");
  }

  /** Without s3a, which on this Spark's Hadoop needs the whole of an older SDK. */
  @Test
  void underSubmitOnSpark35() throws IOException {
    writeJobs(false);

    Ended submit = submit("3.5", "out", "iceberg-aws-bundle-.*");

    assertFound(submit, name -> Files.readString(folder.resolve("out/" + name + "/result.json")));
  }

  @Test
  void namesWhatIsWrongAndKeepsSecrets() throws IOException {
    String closed = ServerProcess.HOST + ":" + ServerProcess.freePort();
    job("token", "rest", Map.of("type", "rest", "uri", rest.uri(), "token", "S3CRET-but-wrong"));
    job("down", "hive", Map.of("type", "hive", "uri", "thrift://" + closed));
    Map<String, String> wrongKey =
        new HashMap<>(Map.of("type", "hadoop", "warehouse", "s3a://lake/warehouse"));
    s3.hadoopProperties().forEach((name, value) -> wrongKey.put("hadoop." + name, value));
    wrongKey.put("hadoop.fs.s3a.secret.key", "S3CRET-but-wrong");
    job("key", "s3", wrongKey);

    Ended run = crosscheck(List.of("run", "jobs", "--output", "out"));

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(2);
    assertThat(error("token")).contains("Not authorized");
    assertThat(error("down")).contains("Failed to connect to Hive Metastore");
    assertThat(error("key")).contains("403");
    assertThat(run + Json.everythingIn(folder.resolve("out"))).doesNotContain("S3CRET");
  }

  /** Each catalog once in a job's own properties, and once in Spark's configuration. */
  private void writeJobs(boolean withS3a) {
    Map<String, Map<String, String>> catalogs = new TreeMap<>();
    catalogs.put("hadoop", Map.of("type", "hadoop", "warehouse", warehouse.toString()));
    catalogs.put("hive", Map.of("type", "hive", "uri", hive.uri()));
    catalogs.put("jdbc", jdbcProperties());
    catalogs.put(
        "rest", Map.of("type", "rest", "uri", rest.uri(), "token", RestCatalogServer.TOKEN));
    if (withS3a) {
      s3.hadoopProperties()
          .forEach((name, value) -> sparkDefaults.put("spark.hadoop." + name, value));
      catalogs.put("s3a", Map.of("type", "hadoop", "warehouse", "s3a://lake/warehouse"));
      ObjectNode listed = job("listed", "s3a", Map.of());
      listed.set(
          "mode",
          Json.parse(
              "{`scanType`: `keybased`, `searchKeyPath`: `s3a://lake/keys`, `maxLag`: `0s`}"));
      listed.set("report", Json.parse("{`reportTypes`: [`differences`, `html`]}"));
      Json.write(folder.resolve("jobs/listed.json"), listed.toString());
    }
    catalogs.forEach(
        (name, properties) -> {
          sparkDefaults.put("spark.sql.catalog." + name, "org.apache.iceberg.spark.SparkCatalog");
          properties.forEach(
              (key, value) -> sparkDefaults.put("spark.sql.catalog." + name + "." + key, value));
          job(name + "-in-job", name, properties);
          job(name + "-in-spark", name, Map.of());
          fullScans.addAll(List.of(name + "-in-job", name + "-in-spark"));
        });
  }

  private ObjectNode job(String name, String catalog, Map<String, String> properties) {
    ObjectNode job =
        Json.parse(
            """
            {`source`: {`datasourceType`: `postgresql`, `host`: `%s`, `port`: %s, `database`: `%s`,
                        `table`: `orders`, `username`: `%s`, `password`: `%s`},
             `target`: {`datasourceType`: `iceberg`, `catalog`: `%s`, `namespace`: `shop`, `table`: `orders`},
             `mode`: {`maxLag`: `0s`}}
            """
                .formatted(
                    ServerProcess.HOST,
                    postgres.port(),
                    database,
                    SqlServer.READER,
                    SqlServer.READER_PASSWORD,
                    catalog));
    properties.forEach(job.withObject("/target/catalogProperties")::put);
    Json.write(folder.resolve("jobs/" + name + ".json"), job.toString());
    return job;
  }

  /** The cluster gets its S3 jars from the user, who here takes those of the embedded runtime. */
  private Ended submit(String version, String output, String s3Jars) throws IOException {
    Path jars = Files.createDirectory(folder.resolve("jars"));
    Path embedded = Launch.lib().resolve("spark");
    for (String jar : embedded.toFile().list((parent, name) -> name.matches(s3Jars))) {
      Files.createSymbolicLink(jars.resolve(jar), embedded.resolve(jar));
    }
    try (SparkCluster cluster = new SparkCluster(version)) {
      environment.putAll(cluster.environment());
      environment.put("CROSSCHECK_JARS", jars.toString());
      List<String> arguments = new ArrayList<>(List.of("submit", "jobs", "--output", output, "--"));
      arguments.addAll(cluster.submitOptions("client"));
      Ended ended = crosscheck(arguments);
      assertThat(Json.everythingIn(cluster.logs()))
          .as(ended.toString())
          .contains("Finished task")
          .doesNotContain("S3CRET");
      return ended;
    }
  }

  private Ended crosscheck(List<String> arguments) throws IOException {
    Path conf = Files.createDirectory(folder.resolve("conf"));
    Files.write(
        conf.resolve("spark-defaults.conf"),
        sparkDefaults.entrySet().stream()
            .map(entry -> entry.getKey() + " " + entry.getValue())
            .toList());
    environment.put("SPARK_CONF_DIR", conf.toString());
    return Launch.crosscheck(folder, environment, arguments.toArray(String[]::new)).await();
  }

  private interface Results {
    String of(String job) throws IOException;
  }

  private void assertFoundOnS3(Ended ended, String output) throws IOException {
    assertFound(ended, name -> s3.get(output + "/" + name + "/result.json"));
    JsonNode listed = counts(s3.get(output + "/listed/result.json"));
    assertThat(listed.path("total").asInt()).isEqualTo(2);
    assertThat(listed.path("different").asInt()).isEqualTo(1);
  }

  private void assertFound(Ended ended, Results results) throws IOException {
    assertThat(ended.exitCode()).as(ended.toString()).isEqualTo(1);
    assertThat(ended.toString()).doesNotContain("S3CRET");
    for (String name : fullScans) {
      assertThat(results.of(name)).doesNotContain("S3CRET");
      assertThat(counts(results.of(name))).as(name).isEqualTo(Json.parse(FULL_COUNTS));
    }
  }

  private String error(String job) throws IOException {
    return Json.result(folder.resolve("out"), job).at("/error/message").asText();
  }

  private static JsonNode counts(String result) throws IOException {
    return new ObjectMapper().readTree(result).path("counts");
  }

  /** Row 7 differs, row 9 is lost and row 301 is extra; in all three formats. */
  private static BaseTable fill(Catalog catalog) {
    BaseTable table = (BaseTable) catalog.createTable(ORDERS, SCHEMA);
    new IcebergCommit(table, FileFormat.ORC).insert(rows(1, 100, "paid")).commit();
    new IcebergCommit(table, FileFormat.AVRO).insert(rows(101, 200, "paid")).commit();
    new IcebergCommit(table)
        .insert(rows(201, 301, "paid"))
        .deleteEqual(rows(7, 7, "paid"), "id")
        .deleteEqual(rows(9, 9, "paid"), "id")
        .insert(rows(7, 7, "new"))
        .commit();
    return table;
  }

  private static List<Record> rows(long first, long last, String status) {
    return LongStream.rangeClosed(first, last)
        .mapToObj(id -> record(SCHEMA.asStruct(), id, status))
        .toList();
  }

  /** With the account that may only read. */
  private static Map<String, String> jdbcProperties() {
    return new HashMap<>(
        Map.of(
            "type",
            "jdbc",
            "uri",
            postgres.url(database),
            "jdbc.user",
            SqlServer.READER,
            "jdbc.password",
            SqlServer.READER_PASSWORD,
            "warehouse",
            warehouse.toString()));
  }

  private static JdbcCatalog jdbcCatalog(String name, Map<String, String> storage) {
    Map<String, String> properties = new HashMap<>(storage);
    properties.putAll(
        Map.of("type", "jdbc", "uri", postgres.url(database), "jdbc.user", SqlServer.ADMIN));
    return (JdbcCatalog) CatalogUtil.buildIcebergCatalog(name, properties, new Configuration());
  }
}
