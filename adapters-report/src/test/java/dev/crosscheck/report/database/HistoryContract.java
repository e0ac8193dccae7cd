package dev.crosscheck.report.database;

import static dev.crosscheck.report.Results.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.Results;
import dev.crosscheck.report.text.Outcomes;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the history does in every database. */
abstract class HistoryContract {
  @TempDir Path home;
  ReportSettings.Database database;
  HistoryDatabase history;

  abstract ReportSettings.Database newDatabase();

  abstract Connection connect() throws SQLException;

  @BeforeEach
  void open() {
    database = newDatabase();
    history = new HistoryDatabase(home, false);
  }

  @AfterEach
  void close() {
    history.release();
  }

  @Test
  void keepsPlainColumnsAndNoKeys() throws SQLException {
    publish(Results.damaged());
    publish(Results.failed("payments", "keys.csv line 3: key '5521\n1207' is not a date"));

    assertThat(
            rows(
                "SELECT name, run_id, source_table, scan_type, verdict, total, matched, different, missing_in_target,"
                    + " extra_in_target, duplicate, in_flight, accuracy, cause FROM crosscheck_history ORDER BY name"))
        .containsExactly(
            "orders|night-1|mysql shop.orders|fullscan|inconsistent|500000000|499950536|41203|8112|37|0|112|99.99|"
                + "41,203 different in paid_at (constant offset), coupon (NULL in the target); 8,112 missing in target; 37 extra in target",
            "payments|night-1|null|null|error|null|null|null|null|null|null|null|null|keys.csv line 3: a listed key cannot be used");
    assertThat(String.join("\n", rows("SELECT * FROM crosscheck_history")))
        .doesNotContain(Results.PRIVATE);
  }

  @Test
  void readsBackNamesAndTimesExactly() {
    // 02:30 did not exist in the tests' zone that night.
    Instant inAGap = Instant.parse("1988-05-08T02:30:00.123456Z");
    List<CheckResult> results = new ArrayList<>();
    for (String name : List.of("orders", "Orders", "주문😀'); DROP TABLE x; --<b>")) {
      results.add(
          Results.inRun(Results.withWrongKeys(name, 1), "r", inAGap.plusSeconds(results.size())));
    }
    results.forEach(this::publish);

    assertThat(history.since(database, Instant.EPOCH))
        .isEqualTo(results.stream().map(Outcomes::of).toList());
  }

  @Test
  void storesALongErrorWithOddCharacters() {
    publish(Results.failed("orders", "a\0" + "😀".repeat(5000)));

    assertThat(history.since(database, Instant.EPOCH).get(0).cause())
        .startsWith("a 😀")
        .endsWith("😀...");
  }

  @Test
  void aRerunReplacesItsRowAndRemembersTheVerdictBefore() {
    publish(Results.inRun(Results.withWrongKeys("orders", 0), "day-1", START));
    Instant first = START.plusSeconds(1000).plusNanos(1);
    Instant second = START.plusSeconds(2000).plusNanos(1);
    publish(Results.inRun(Results.failed("orders", "down"), "day-2", first));
    assertThat(history.verdictBefore(database, "orders", first)).contains(Verdict.CONSISTENT);
    assertThat(history.verdictBefore(database, "orders", second)).contains(Verdict.ERROR);

    CheckResult rerun = Results.inRun(Results.withWrongKeys("orders", 5), "day-2", second);
    publish(rerun);
    publish(rerun);

    assertThat(history.verdictBefore(database, "orders", second)).contains(Verdict.ERROR);
    assertThat(history.verdictBefore(database, "orders", START)).isEmpty();
    assertThat(history.since(database, START))
        .extracting(Outcome::verdict)
        .containsExactly(Verdict.CONSISTENT, Verdict.INCONSISTENT);
  }

  @Test
  void aJobThatStoppedRunningStaysInSight() {
    for (int day = 0; day < 4; day++) {
      publish(
          Results.inRun(
              Results.withWrongKeys(day < 2 ? "stopped" : "live", 0),
              "day-" + day,
              START.plus(Duration.ofDays(day))));
    }

    assertThat(history.since(database, START.plus(Duration.ofDays(3))))
        .extracting(outcome -> outcome.name() + " " + outcome.runId())
        .containsExactly("stopped day-1", "live day-3");
  }

  @Test
  void livesBesideOtherTablesAndReadingCreatesNothing() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE flyway_schema_history (theirs INT)");
      statement.execute("INSERT INTO flyway_schema_history VALUES (7)");
    }
    assertThat(history.since(database, START)).isEmpty();
    assertThatThrownBy(() -> rows("SELECT name FROM crosscheck_history"))
        .isInstanceOf(SQLException.class);

    publish(Results.damaged());

    assertThat(rows("SELECT * FROM flyway_schema_history")).containsExactly("7");
    assertThat(history.since(database, START)).hasSize(1);
  }

  @Test
  void writersThatStartTogetherLoseAndDoubleNothing() throws Exception {
    List<Callable<Boolean>> writers = new ArrayList<>();
    for (int writer = 0; writer < 6; writer++) {
      String own = "own-" + writer;
      writers.add(
          () -> {
            DatabaseReporter reporter = new DatabaseReporter(new HistoryDatabase(home, false));
            reporter.verify(Results.destination(database));
            for (int job = 0; job < 20; job++) {
              reporter.publish(
                  Results.withWrongKeys("shared-" + job, 1), Results.destination(database));
              reporter.publish(
                  Results.withWrongKeys(own + "-" + job, 1), Results.destination(database));
            }
            reporter.finish();
            return true;
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Boolean> writer : threads.invokeAll(writers)) {
        writer.get();
      }
    } finally {
      threads.shutdown();
    }

    assertThat(history.since(database, START)).hasSize(20 + 6 * 20);
  }

  @Test
  void aJobThatWasInterruptedStillLeavesItsRow() {
    Thread.currentThread().interrupt();
    try {
      publish(Results.failed("orders", "timed out"));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    assertThat(history.since(database, START)).hasSize(1);
  }

  void publish(CheckResult result) {
    new DatabaseReporter(history).publish(result, Results.destination(database));
  }

  private List<String> rows(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      while (row.next()) {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
          cells.add(row.getString(column));
        }
        rows.add(String.join("|", cells));
      }
    }
    return rows;
  }
}
