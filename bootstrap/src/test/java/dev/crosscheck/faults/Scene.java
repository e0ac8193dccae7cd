package dev.crosscheck.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.MySqlServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * A check that is slow enough to disturb: a throttled MySQL table against its {@link Copy}, with a
 * passing result from an earlier run in its output folder. It has an account of its own, by which
 * the server tells what it is doing.
 */
final class Scene {
  static final int ROWS = 6000;
  static final String NOTE = "confidential-";

  private static final String RUN_ID = "this-run";
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Duration CLEAN_UP = Duration.ofSeconds(10);

  final Path folder;
  final Copy copy;
  final ObjectNode job = JSON.createObjectNode();
  final Map<String, String> environment = new HashMap<>();
  private final MySqlServer server;
  private final String database;
  private final String user;

  Scene(MySqlServer server, Path folder) throws IOException {
    this.server = server;
    this.folder = folder;
    database = server.newDatabase();
    user = "reads_" + database;
    sql(
        "CREATE TABLE orders (id INT PRIMARY KEY, note LONGTEXT)",
        "SET cte_max_recursion_depth = " + ROWS,
        "INSERT INTO orders WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids"
            + " WHERE id < %s) SELECT id, CONCAT('%s', id) FROM ids".formatted(ROWS, NOTE),
        "ANALYZE TABLE orders",
        "CREATE USER " + user + " IDENTIFIED BY '" + MySqlServer.READER_PASSWORD + "'",
        "GRANT SELECT ON " + database + ".* TO " + user);
    Path warehouse = folder.resolve("warehouse");
    copy = new Copy(warehouse);
    job.putObject("source")
        .put("datasourceType", "mysql")
        .put("host", MySqlServer.HOST)
        .put("port", server.port())
        .put("database", database)
        .put("table", "orders")
        .put("username", user)
        .put("password", MySqlServer.READER_PASSWORD)
        .put("numPartitions", 2);
    scanFor(Duration.ofSeconds(2));
    job.putObject("target")
        .put("datasourceType", "iceberg")
        .put("catalog", "lake")
        .put("namespace", "shop")
        .put("table", "orders")
        .putObject("catalogProperties")
        .put("type", "hadoop")
        .put("warehouse", warehouse.toString());
    Files.createDirectories(resultFolder());
    Files.writeString(
        resultFolder().resolve("result.json"),
        "{\"runId\": \"earlier\", \"verdict\": \"consistent\"}");
  }

  ObjectNode source() {
    return job.withObjectProperty("source");
  }

  void scanFor(Duration duration) {
    source().putObject("throttle").put("maxRowsPerSecond", ROWS * 1000L / duration.toMillis());
  }

  void sql(String... statements) {
    server.execute(database, statements);
  }

  Path resultFolder() {
    return folder.resolve("out/orders");
  }

  /** Saves the job, and gives the launcher's arguments for it. */
  List<String> arguments(String command) throws IOException {
    Path file = folder.resolve("orders.json");
    JSON.writeValue(file.toFile(), job);
    return new ArrayList<>(
        List.of(
            command,
            file.toString(),
            "--output",
            folder.resolve("out").toString(),
            "--run-id",
            RUN_ID));
  }

  Launch start(List<String> arguments) {
    return Launch.crosscheck(folder, environment, arguments.toArray(String[]::new));
  }

  Launch start() throws IOException {
    return start(arguments("run"));
  }

  /** Returns once the server has sent some of the table's rows, but not all. */
  Launch inMidScan(Launch check) {
    await(PATIENCE, () -> rowsSent() >= ROWS / 6 || !check.process().isAlive());
    assertThat(rowsSent())
        .withFailMessage(() -> "Not in mid-scan: " + check.await())
        .isBetween(ROWS / 6L, ROWS - 1L);
    return check;
  }

  Launch inMidStatement(Launch check) {
    String running = "command <> 'Sleep' AND time >= 2";
    await(PATIENCE, () -> !connections(running).isEmpty() || !check.process().isAlive());
    assertThat(check.process().isAlive())
        .withFailMessage(() -> "Ended early: " + check.await())
        .isTrue();
    return check;
  }

  private long rowsSent() {
    String sum =
        "SELECT COALESCE(SUM(sum_rows_sent), 0) FROM performance_schema.events_statements_summary_by_user_by_event_name"
            + " WHERE event_name IN ('statement/com/Execute', 'statement/sql/select') AND user = '"
            + user
            + "'";
    return Long.parseLong(server.query("", sum).get(0));
  }

  List<String> connections(String condition) {
    return server.query(
        "",
        "SELECT id FROM information_schema.processlist WHERE user = '"
            + user
            + "' AND "
            + condition);
  }

  void assertExactCounts(Launch check) throws IOException {
    Launch.Ended ended = ended(check);
    assertThat(ended.exitCode()).as("%s", ended).isEqualTo(1);
    assertThat(result().path("counts"))
        .isEqualTo(
            JSON.createObjectNode()
                .put("total", ROWS + 1)
                .put("matched", ROWS - 2)
                .put("different", 1)
                .put("missingInTarget", 1)
                .put("extraInTarget", 1)
                .put("duplicate", 0)
                .put("inFlight", 0));
  }

  /** Exit code 2, and an error in the result whose message holds the words. */
  Launch.Ended assertFailed(Launch check, String... words) throws IOException {
    Launch.Ended ended = ended(check);
    assertThat(ended.exitCode()).as("%s", ended).isEqualTo(2);
    assertError(words);
    return ended;
  }

  void assertError(String... words) throws IOException {
    assertThat(result().path("verdict").asText()).isEqualTo("error");
    assertThat(result().at("/error/message").asText()).contains(words).doesNotContain("Unexpected");
  }

  /** Waits for the end, and asserts what must hold however the check ended. */
  Launch.Ended ended(Launch check) throws IOException {
    Launch.Ended ended = check.await();
    assertThat(result().path("runId").asText()).as("%s", ended).isEqualTo(RUN_ID);
    assertThat(ended.out() + ended.err() + result())
        .doesNotContain(NOTE, MySqlServer.READER_PASSWORD, "\tat ");
    await(CLEAN_UP, () -> connections("TRUE").isEmpty());
    List<String> left = connections("TRUE");
    left.forEach(id -> sql("KILL " + id));
    assertThat(left).as("connections left on the server").isEmpty();
    return ended;
  }

  private JsonNode result() throws IOException {
    return JSON.readTree(resultFolder().resolve("result.json").toFile());
  }

  private static void await(Duration patience, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(patience);
    while (!condition.getAsBoolean() && Instant.now().isBefore(deadline)) {
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
  }
}
