package dev.crosscheck.spark.sql;

import static dev.crosscheck.spark.contract.Rows.drain;
import static dev.crosscheck.spark.contract.Rows.read;
import static dev.crosscheck.spark.contract.Rows.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.ThrottleSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How reading behaves toward a server, as that server sees it. */
@Timeout(60)
public abstract class LiveServerContract {
  protected static final Read BY_ID = read(List.of("id"), "id");
  private static final int ROWS = 3000;

  private final ExecutorService threads = Executors.newCachedThreadPool();

  protected abstract SqlFixture database();

  /** A condition that takes so long, and is true. */
  protected abstract String sleeping(double seconds);

  /** The reading account's connections to this database. */
  protected abstract List<String> connections();

  /** Those of them that are in {@link #sleeping}. */
  protected abstract List<String> sleepers();

  protected abstract void kill(String connection);

  /** Lets the reading account have no more connections than this; 0 for any number. */
  protected abstract void limitConnections(int most);

  /** A call of a new function that deletes a table's rows, and gives 1. */
  protected abstract String deleting(String table);

  @AfterEach
  void leavesNoConnection() {
    threads.shutdownNow();
    await(() -> connections().isEmpty());
  }

  @Test
  void readsItsRangesAtOnceOnNoMoreThanNumPartitionsConnections() {
    String name = database().generate("id INT PRIMARY KEY", "n", 150_000);
    limitConnections(4);
    try {
      Scan scan =
          database().open(name, 4, ThrottleSettings.DEFAULTS).scan(BY_ID, new Selection.All());
      List<RowCursor> cursors = scan.splits().stream().map(Split::open).toList();
      cursors.forEach(cursor -> assertThat(cursor.next()).isTrue());
      await(() -> connections().size() == 4);

      List<CompletableFuture<Integer>> rest =
          cursors.stream().map(cursor -> inBackground(() -> drain(cursor, BY_ID).size())).toList();
      assertThat(rest.stream().mapToInt(CompletableFuture::join).sum()).isEqualTo(150_000 - 4);
    } finally {
      limitConnections(0);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE UNIQUE INDEX i_$t ON $t (id)",
        "CREATE INDEX i_$t ON $t (id)",
        "DELETE FROM $t WHERE id < 0"
      })
  void aConnectionKilledInMidStatementChangesNoCount(String indexing) {
    String name = database().generate("id INT NOT NULL, filler TEXT", "n, REPEAT('x', 500)", ROWS);
    database().execute(indexing.replace("$t", name));
    Read read =
        new Read(
            read(List.of(), "id", "filler").columns(),
            BY_ID.key(),
            null,
            sleepingAt(ROWS - 10, 0.5),
            false);
    Table table = database().open(name);

    CompletableFuture<List<List<Value>>> rows = inBackground(() -> scan(table, read));
    await(() -> !sleepers().isEmpty());
    kill(sleepers().get(0));

    assertThat(rows.join()).hasSize(ROWS).doesNotHaveDuplicates();
  }

  @Test
  void aStreamThatBreaksAfterGivingRowsIsAnError() {
    Read read = read(List.of("id"), "id", "filler");
    String name = database().generate("id INT, filler TEXT", "n, REPEAT('x', 60000)", 1000);
    RowCursor cursor = database().open(name).scan(read, new Selection.All()).splits().get(0).open();
    assertThat(cursor.next()).isTrue();
    connections().forEach(this::kill);
    assertThatThrownBy(() -> drain(cursor, read))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("cannot go on");
  }

  @Test
  void anInterruptStopsTheStatementOnTheServer() {
    Table table = database().open(database().generate("id INT PRIMARY KEY", "n", ROWS));
    CompletableFuture<List<List<Value>>> rows =
        inBackground(() -> scan(table, where(sleepingAt(ROWS, 600))));
    await(() -> !sleepers().isEmpty());

    threads.shutdownNow();

    assertThatThrownBy(rows::join)
        .cause()
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("stopped");
    await(() -> sleepers().isEmpty());
  }

  @Test
  void closingEarlyNeitherReadsOnNorLeavesTheStatementRunning() {
    Table table = database().open(database().generate("id INT PRIMARY KEY", "n", 12_000));
    try (RowCursor cursor =
        table.scan(where(sleepingAt(11_000, 600)), new Selection.All()).splits().get(0).open()) {
      assertThat(cursor.next()).isTrue();
    }
    await(() -> connections().isEmpty());
  }

  @Test
  void aStatementThatKeepsTimingOutIsAnError() {
    ThrottleSettings impatient = new ThrottleSettings(null, null, null, Duration.ofMillis(300));
    Table table = database().open(database().generate("id INT PRIMARY KEY", "n", 5), 1, impatient);
    assertThatThrownBy(() -> scan(table, where(sleepingAt(3, 600))))
        .hasMessageContaining("throttle.statementTimeout");
  }

  @Test
  void pausesWhileOthersKeepTheServerBusy() {
    Table table =
        database()
            .open(
                database().generate("id INT PRIMARY KEY", "n", 5),
                1,
                new ThrottleSettings(1, null, null, null));
    List<CompletableFuture<Void>> others =
        Stream.generate(
                () ->
                    CompletableFuture.runAsync(
                        () -> database().execute("SELECT " + sleeping(2)), threads))
            .limit(2)
            .toList();
    LockSupport.parkNanos(Duration.ofMillis(500).toNanos());

    RowCursor cursor = table.scan(BY_ID, new Selection.All()).splits().get(0).open();
    assertThat(drain(cursor, BY_ID)).hasSize(5);

    assertThat(cursor.statistics().paused()).isPositive();
    others.forEach(CompletableFuture::join);
  }

  @Test
  void doesNotPauseForItsOwnStatements() {
    Table table =
        database()
            .open(
                database().generate("id INT PRIMARY KEY", "n", 5),
                1,
                new ThrottleSettings(0, null, null, null));
    CompletableFuture<List<List<Value>>> own =
        inBackground(() -> scan(table, where(sleepingAt(1, 600))));
    await(() -> !sleepers().isEmpty());

    assertThat(scan(table, BY_ID)).hasSize(5);
    assertThat(own).isNotDone();
  }

  @Test
  void cannotWriteEvenThroughAFunction() {
    String name = database().generate("id INT PRIMARY KEY", "n", 5);
    Table table = database().open(database().generate("id INT PRIMARY KEY", "n", 1));
    Read read = where(deleting(name) + " = 1");
    assertThatThrownBy(() -> scan(table, read)).message().containsPattern("(?i)read.only");
    assertThat(scan(database().open(name), BY_ID)).hasSize(5);
  }

  private String sleepingAt(int id, double seconds) {
    return "CASE WHEN id = " + id + " THEN " + sleeping(seconds) + " ELSE TRUE END";
  }

  private static Read where(String condition) {
    return new Read(BY_ID.columns(), BY_ID.key(), null, condition, false);
  }

  protected <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, threads);
  }

  protected static void await(BooleanSupplier condition) {
    Instant deadline = Instant.now().plusSeconds(20);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now())
          .as("the time by which the condition should hold")
          .isBefore(deadline);
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }
}
