package dev.crosscheck.spark.mysql;

import static dev.crosscheck.spark.contract.Rows.drain;
import static dev.crosscheck.spark.contract.Rows.find;
import static dev.crosscheck.spark.contract.Rows.read;
import static dev.crosscheck.spark.contract.Rows.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.Rows;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.spark.sql.LiveServerContract;
import dev.crosscheck.spark.sql.RowByRow;
import dev.crosscheck.spark.sql.SqlFixture;
import dev.crosscheck.testing.MySqlServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("server")
class MySqlLiveServerTest extends LiveServerContract {
  private static final MySqlServer SERVER = MySqlServer.shared();
  private static final MySqlFixture DATABASE = MySqlFixture.on(SERVER);
  private static final String OURS =
      "SELECT ID FROM information_schema.PROCESSLIST WHERE USER = 'checker' AND DB = '"
          + DATABASE.database()
          + "'";

  @Override
  protected SqlFixture database() {
    return DATABASE;
  }

  @Override
  protected String sleeping(double seconds) {
    return "SLEEP(" + seconds + ") = 0";
  }

  @Override
  protected List<String> connections() {
    return SERVER.query("", OURS);
  }

  @Override
  protected List<String> sleepers() {
    return SERVER.query("", OURS + " AND STATE = 'User sleep'");
  }

  @Override
  protected void kill(String connection) {
    SERVER.execute("", "KILL " + connection);
  }

  @Override
  protected void limitConnections(int most) {
    SERVER.execute("", "ALTER USER checker WITH MAX_USER_CONNECTIONS " + most);
  }

  @Override
  protected String deleting(String table) {
    DATABASE.execute(
        "CREATE FUNCTION wipe() RETURNS INT BEGIN DELETE FROM " + table + "; RETURN 1; END",
        "GRANT EXECUTE ON FUNCTION wipe TO checker");
    return "wipe()";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "INT|n % 3",
        "BIGINT UNSIGNED|~(n % 3)",
        "VARCHAR(9)|CONCAT('k', n % 3)",
        "VARCHAR(9) CHARSET latin1|CONCAT('k', n % 3)",
        "VARCHAR(9) CHARSET euckr|CONCAT('k', n % 3)",
        "BINARY(2)|CHAR(200 + n % 3)",
        "ENUM('z','i','g')|1 + n % 3",
        "TIMESTAMP|'2024-01-01' + INTERVAL n % 3 DAY",
        "TIME|SEC_TO_TIME(n % 3)"
      })
  void everyStatementReadsOnlyItsRangeOfTheIndex(String type, String value) {
    int rows = 300;
    Table table =
        DATABASE.open(
            DATABASE.generate(
                "a " + type + ", b INT, c INT, PRIMARY KEY (a, b)", value + ", n, 0", rows));
    Read read = read(List.of("a", "b"), "a", "b");

    resetCounters();
    List<List<Value>> keys = RowByRow.scan(table, read);
    assertThat(keys).hasSize(rows);
    assertThat(counter("SUM_ROWS_EXAMINED")).isBetween(rows, 3 * rows);
    // The first statement has no bound. MySQL 8.0 also starts at the first entry for the next few.
    assertThat(counter("SUM_SELECT_SCAN")).isLessThanOrEqualTo(rows / 20);

    resetCounters();
    Read filtered = new Read(read.columns(), read.key(), null, "c = 1", false);
    assertThat(RowByRow.scan(table, filtered)).isEmpty();
    assertThat(counter("SUM_ROWS_EXAMINED")).isBetween(rows, 6 * rows);

    table
        .lookup(read, List.of())
        .ifPresent(
            lookup -> {
              resetCounters();
              assertThat(find(lookup, read, List.of(keys.get(3), keys.get(50), keys.get(250))))
                  .hasSize(3);
              assertThat(find(lookup, read, List.of(keys.get(270), keys.get(290)))).hasSize(2);
              assertThat(counter("SUM_ROWS_EXAMINED")).isEqualTo(5);
            });
  }

  @Test
  void aSelectionOnAnIndexedColumnReadsOnlyThoseRows() {
    Table table =
        DATABASE.open(
            DATABASE.generate(
                "id INT PRIMARY KEY, version INT, KEY (version)", "n, n DIV 10", 5000));
    resetCounters();
    assertThat(
            drain(table.scan(BY_ID, new Selection.From(List.of("version"), Rows.row(491))), BY_ID))
        .hasSize(91);
    assertThat(counter("SUM_ROWS_EXAMINED")).isBetween(91, 200);
  }

  @Test
  void aDbaCanFindTheConnectionAndTheReportSaysWhatWasNotWatched() {
    Table table = DATABASE.open(DATABASE.generate("id INT PRIMARY KEY", "n", 5));
    try (RowCursor cursor = table.scan(BY_ID, new Selection.All()).splits().get(0).open()) {
      assertThat(cursor.next()).isTrue();
      assertThat(
              SERVER.query(
                  "",
                  "SELECT ATTR_VALUE FROM performance_schema.session_connect_attrs WHERE ATTR_NAME = 'program_name'"))
          .contains("crosscheck");
      assertThat(cursor.statistics().notes())
          .singleElement()
          .asString()
          .contains("REPLICATION CLIENT");
    }
  }

  @Test
  void theServersOwnSettingsCutAndPadNothing() {
    String name = DATABASE.create("id CHAR(4)", "INSERT INTO $t VALUES ('a'), ('b'), ('c')");
    SERVER.execute(
        "",
        "SET GLOBAL init_connect = 'SET sql_select_limit = 1, sql_mode = ''TRADITIONAL,ANSI_QUOTES,PAD_CHAR_TO_FULL_LENGTH'''");
    try {
      Read read = new Read(BY_ID.columns(), List.of(), null, "\"id\" <> 'c'", false);
      assertThat(scan(DATABASE.open(name), read)).containsExactly(Rows.row("a"), Rows.row("b"));
    } finally {
      SERVER.execute("", "SET GLOBAL init_connect = ''");
    }
  }

  @Test
  void pausesOnALaggingReplicaAndOutlastsItsRestart() {
    try (MySqlServer primary = MySqlServer.start("--log-bin=binlog", "--server-id=1");
        MySqlServer replica = MySqlServer.start("--server-id=2", "--relay-log=relay")) {
      replica.execute(
          "",
          "CHANGE REPLICATION SOURCE TO SOURCE_HOST = '127.0.0.1', SOURCE_USER = 'root', SOURCE_PORT = "
              + primary.port(),
          "START REPLICA");
      MySqlFixture written = MySqlFixture.on(primary);
      String name = written.generate("id INT PRIMARY KEY", "n", 30_000);
      await(
          () ->
              replica
                          .query(
                              "",
                              "SELECT 1 FROM information_schema.TABLES WHERE TABLE_NAME = '"
                                  + name
                                  + "'")
                          .size()
                      == 1
                  && replica
                      .query(written.database(), "SELECT COUNT(*) FROM " + name)
                      .equals(List.of("30000")));
      MySqlFixture copy = new MySqlFixture(replica, written.database());
      Table table =
          new MySqlDatasource()
              .open(
                  copy.settings(
                      name,
                      MySqlServer.ADMIN,
                      "",
                      1,
                      null,
                      new ThrottleSettings(null, Duration.ofSeconds(1), null, null)));

      replica.execute(
          "",
          "STOP REPLICA SQL_THREAD",
          "CHANGE REPLICATION SOURCE TO SOURCE_DELAY = 5",
          "START REPLICA");
      written.execute("INSERT INTO " + name + " VALUES (0)");
      LockSupport.parkNanos(Duration.ofSeconds(3).toNanos());
      RowCursor cursor = table.scan(BY_ID, new Selection.All()).splits().get(0).open();
      assertThat(cursor.next()).isTrue();
      assertThat(cursor.statistics().paused()).isPositive();
      assertThat(cursor.get(0)).as("the row that was still on its way").isEqualTo(new Value.Int(0));

      replica.restart();
      assertThat(drain(cursor, BY_ID)).hasSize(30_000).doesNotHaveDuplicates();
    }
  }

  private static void resetCounters() {
    await(() -> SERVER.query("", OURS).isEmpty());
    SERVER.execute(
        "", "TRUNCATE performance_schema.events_statements_summary_global_by_event_name");
  }

  /** Over prepared statements, which here are only the reader's. */
  private static int counter(String name) {
    await(() -> SERVER.query("", OURS).isEmpty());
    String query =
        "SELECT %s FROM performance_schema.events_statements_summary_global_by_event_name WHERE EVENT_NAME = 'statement/com/Execute'";
    return Integer.parseInt(SERVER.query("", query.formatted(name)).get(0));
  }
}
