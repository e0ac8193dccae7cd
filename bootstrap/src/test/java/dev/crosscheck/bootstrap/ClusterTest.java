package dev.crosscheck.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.bootstrap.demo.DemoShop;
import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.Launch.Ended;
import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.SparkCluster;
import dev.crosscheck.testing.SqlServer;
import dev.crosscheck.testing.VaultServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The job that existing deployments use, with its password in Vault, its catalog only in {@code
 * spark-defaults.conf} and its report in a database, on a real cluster with separate executors.
 */
@Tag("slow")
@ParameterizedClass
@ValueSource(strings = {"3.5", "4.1"})
class ClusterTest {
  private static SparkCluster cluster;
  private static VaultServer vault;

  private final MySqlServer mysql = MySqlServer.shared();
  private final String database = mysql.newDatabase();
  private final Map<String, String> environment = new HashMap<>();
  private final String version;
  @TempDir Path folder;

  ClusterTest(String version) {
    this.version = version;
  }

  @BeforeParameterizedClassInvocation
  static void start(String version) {
    cluster = new SparkCluster(version);
    vault = VaultServer.start();
    vault.call(
        "POST",
        "secret/data/shop",
        "{\"data\": {\"password\": \"" + SqlServer.READER_PASSWORD + "\"}}");
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void stop() {
    cluster.close();
    vault.close();
  }

  @BeforeEach
  void deploy() throws IOException {
    DemoShop.build(folder.resolve("shop"));
    mysql.execute(
        database,
        "CREATE TABLE customers (id BIGINT PRIMARY KEY, name VARCHAR(40), country CHAR(3), vip BOOLEAN)",
        "INSERT INTO customers WITH RECURSIVE n (x) AS (SELECT 2 UNION ALL SELECT x + 1 FROM n WHERE x < 502)"
            + " SELECT x, CONCAT('Customer ', x), IF(x % 3 = 0, 'KR', 'DE'), x % 10 = 0 OR x = 7 FROM n");
    Json.write(
        folder.resolve("customers.json"),
        """
        {`source`: {`datasourceType`: `mysql`, `host`: `%s`, `port`: %s, `database`: `%s`, `table`: `customers`,
                    `username`: `checker`, `password`: `VAULT(secret/shop#password)`, `pkColumns`: [`id`], `numPartitions`: 2},
         `target`: {`datasourceType`: `iceberg`, `catalog`: `lake`, `namespace`: `shop`, `table`: `customers`, `pkColumns`: [`id`]},
         `report`: {`reportTypes`: [`database`]},
         `mode`: {`scanType`: `fullscan`, `sparkConfig`: {`spark.executor.memory`: `768m`, `spark.executor.instances`: `2`,
                  `spark.executor.cores`: `1`, `spark.sql.catalog.other.credential`: `S3CRET-credential`}}}
        """
            .formatted(ServerProcess.HOST, mysql.port(), database));
    Path conf = Files.createDirectory(folder.resolve("conf"));
    Files.writeString(
        conf.resolve("spark-defaults.conf"),
        """
        spark.sql.catalog.lake org.apache.iceberg.spark.SparkCatalog
        spark.sql.catalog.lake.type hadoop
        spark.sql.catalog.lake.warehouse %s
        spark.eventLog.enabled true
        spark.eventLog.compress false
        spark.eventLog.dir %s
        """
            .formatted(
                folder.resolve("shop/lake"), Files.createDirectory(folder.resolve("events"))));
    environment.putAll(cluster.environment());
    environment.putAll(vault.environment(VaultServer.ROOT_TOKEN));
    environment.put("SPARK_CONF_DIR", conf.toString());
    environment.put("CROSSCHECK_DATABASE_URL", mysql.url(database));
    environment.put("CROSSCHECK_DATABASE_USERNAME", SqlServer.ADMIN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void throughSubmit(String deployMode) throws IOException {
    assertFound(submit(deployMode));
    assertRanOnExecutorsAndKeptSecrets();
  }

  @Test
  void throughPlainSparkSubmit() throws IOException {
    Path lib = Launch.lib();
    List<String> command =
        new ArrayList<>(List.of(SparkCluster.home(version).resolve("bin/spark-submit").toString()));
    command.addAll(cluster.submitOptions("client"));
    command.addAll(
        List.of("--jars", "%s/drivers/*.jar,%1$s/iceberg/*-%s_*.jar".formatted(lib, version)));
    command.addAll(
        List.of(
            lib.resolve("crosscheck.jar").toString(), "run", "customers.json", "--output", "out"));

    assertFound(new Launch(folder, environment, command).await());
    assertRanOnExecutorsAndKeptSecrets();
  }

  @Test
  void throughRun() throws IOException {
    Ended run =
        Launch.crosscheck(folder, environment, "run", "customers.json", "--output", "out").await();

    assertFound(run);
    assertThat(run.err()).contains("cannot apply", "spark.executor.instances");
  }

  @Test
  void aDriverThatDiesIsExit2WhateverSparkAndOlderResultsSay() throws IOException {
    Launch.crosscheck(
            folder, environment, "run", "customers.json", "--output", "out", "--run-id", "r")
        .await();

    Ended submit = submit("cluster", "--driver-java-options", "-XX:+NoSuchOption");

    assertThat(submit.exitCode()).as(submit.toString()).isEqualTo(2);
    assertThat(Json.result(folder.resolve("out"), "customers").at("/error/message").asText())
        .contains("unfinished");
  }

  private Ended submit(String deployMode, String... more) {
    List<String> arguments =
        new ArrayList<>(
            List.of("submit", "customers.json", "--output", "out", "--run-id", "r", "--"));
    arguments.addAll(cluster.submitOptions(deployMode));
    arguments.addAll(List.of(more));
    return Launch.crosscheck(folder, environment, arguments.toArray(String[]::new)).await();
  }

  private void assertFound(Ended ended) throws IOException {
    assertThat(ended.exitCode()).as(ended.toString()).isEqualTo(1);
    assertThat(Json.result(folder.resolve("out"), "customers").path("counts"))
        .isEqualTo(
            Json.parse(
                "{`total`: 502, `matched`: 498, `different`: 1, `missingInTarget`: 2, `extraInTarget`: 1, `duplicate`: 0, `inFlight`: 0}"));
    assertThat(mysql.query(database, "SELECT verdict FROM crosscheck_history"))
        .containsExactly("inconsistent");
    assertThat(ended.out() + ended.err())
        .doesNotContain("S3CRET", SqlServer.READER_PASSWORD, " INFO DAGScheduler");
  }

  private void assertRanOnExecutorsAndKeptSecrets() throws IOException {
    String events = Json.everythingIn(folder.resolve("events"));
    assertThat(events)
        .containsPattern("SparkListenerTaskEnd.*\"Executor ID\":\"\\d")
        .contains("spark.sql.catalog.other.credential");
    // The worker's log has the command line of each driver and executor.
    assertThat(events + Json.everythingIn(cluster.logs()))
        .doesNotContain("S3CRET", SqlServer.READER_PASSWORD, VaultServer.ROOT_TOKEN);
  }
}
