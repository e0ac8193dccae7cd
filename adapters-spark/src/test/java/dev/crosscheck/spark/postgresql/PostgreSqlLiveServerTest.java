package dev.crosscheck.spark.postgresql;

import static dev.crosscheck.spark.contract.Rows.drain;
import static dev.crosscheck.spark.contract.Rows.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.spark.sql.LiveServerContract;
import dev.crosscheck.spark.sql.RowByRow;
import dev.crosscheck.spark.sql.SqlFixture;
import dev.crosscheck.testing.PostgreSqlServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("server")
class PostgreSqlLiveServerTest extends LiveServerContract {
  private static final PostgreSqlServer SERVER = PostgreSqlServer.shared();
  private static final PostgreSqlFixture DATABASE = PostgreSqlFixture.on(SERVER);
  private static final String OURS =
      "SELECT pid FROM pg_stat_activity WHERE application_name = 'crosscheck' AND datname = '"
          + DATABASE.database()
          + "'";

  @Override
  protected SqlFixture database() {
    return DATABASE;
  }

  @Override
  protected String sleeping(double seconds) {
    return "pg_sleep(" + seconds + ") IS NOT NULL";
  }

  @Override
  protected List<String> connections() {
    return SERVER.query("", OURS);
  }

  @Override
  protected List<String> sleepers() {
    return SERVER.query("", OURS + " AND wait_event = 'PgSleep'");
  }

  @Override
  protected void kill(String connection) {
    SERVER.query("", "SELECT pg_terminate_backend(" + connection + ")");
  }

  @Override
  protected void limitConnections(int most) {
    SERVER.execute("", "ALTER ROLE checker CONNECTION LIMIT " + (most == 0 ? -1 : most));
  }

  @Override
  protected String deleting(String table) {
    DATABASE.execute(
        "CREATE FUNCTION wipe() RETURNS int SECURITY DEFINER LANGUAGE sql AS 'DELETE FROM "
            + table
            + "; SELECT 1'");
    return "wipe()";
  }

  @Test
  void everyStatementReadsOnlyItsRangeOfTheIndex() {
    String name =
        DATABASE.generate("a text, b int, c int, PRIMARY KEY (a, b)", "'k' || n % 3, n, 0", 500);
    assertThat(RowByRow.scan(DATABASE.open(name), read(List.of("a", "b"), "a", "b"))).hasSize(500);

    String query =
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE idx_scan >= 500 AND relname = '"
            + name
            + "'";
    await(() -> !SERVER.query(DATABASE.database(), query).isEmpty());
    assertThat(Long.parseLong(SERVER.query(DATABASE.database(), query).get(0)))
        .isBetween(500L, 2500L);
  }

  @Test
  void pausesOnALaggingReplica() {
    String name = DATABASE.generate("id int PRIMARY KEY", "n", 5);
    try (PostgreSqlServer replica = SERVER.startReplica()) {
      ThrottleSettings strict = new ThrottleSettings(null, Duration.ofMillis(100), null, null);
      Table table = new PostgreSqlFixture(replica, DATABASE.database()).open(name, 1, strict);
      DATABASE.execute("INSERT INTO " + name + " VALUES (6)");
      await(() -> replica.query(DATABASE.database(), "SELECT id FROM " + name).size() == 6);
      replica.query("", "SELECT pg_wal_replay_pause()");
      await(() -> replica.query("", "SELECT pg_get_wal_replay_pause_state()").contains("paused"));
      DATABASE.execute("INSERT INTO " + name + " VALUES (7)");
      LockSupport.parkNanos(Duration.ofMillis(300).toNanos());

      CompletableFuture<List<List<Value>>> rows =
          inBackground(() -> drain(table.scan(BY_ID, new Selection.All()), BY_ID));
      LockSupport.parkNanos(Duration.ofMillis(700).toNanos());
      assertThat(rows).isNotDone();
      replica.query("", "SELECT pg_wal_replay_resume()");

      assertThat(rows.join()).hasSize(7);
    }
  }
}
