package dev.crosscheck.spark.mongodb;

import static dev.crosscheck.spark.mongodb.Documents.drain;
import static dev.crosscheck.spark.mongodb.Documents.insertNumbered;
import static dev.crosscheck.spark.mongodb.Documents.numbers;
import static dev.crosscheck.spark.mongodb.Documents.open;
import static dev.crosscheck.spark.mongodb.Documents.range;
import static dev.crosscheck.spark.mongodb.Documents.read;
import static dev.crosscheck.spark.mongodb.Documents.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoDatabase;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.testing.MongoDbServer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("server")
class MongoDbFaultTest {
  private static final int COUNT = 25_000;

  private final MongoDatabase database = MongoDbServer.shared().newDatabase();
  private final MongoDatabase admin = MongoDbServer.shared().client().getDatabase("admin");

  @AfterEach
  void stopFailing() {
    run(admin, "{configureFailPoint: 'failCommand', mode: 'off'}");
  }

  private void fail(String command, int times, String how) {
    run(
        admin,
        "{configureFailPoint: 'failCommand', mode: {times: %s}, data: {appName: 'crosscheck', failCommands: ['%s'], %s}}"
            .formatted(times, command, how));
  }

  /** Reads one row, causes the fault, and reads on. */
  private List<Long> readAcross(String table, String where, Runnable fault) {
    RowCursor cursor =
        open(database, table, 1)
            .scan(read(List.of("_id"), where, false), new Selection.All())
            .splits()
            .get(0)
            .open();
    assertThat(cursor.next()).isTrue();
    List<Value> values = new ArrayList<>(List.of(cursor.get(0)));
    fault.run();
    values.addAll(drain(cursor));
    return numbers(values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "closeConnection: true |",
        "errorCode: 11601 |",
        "errorCode: 50 |",
        "closeConnection: true | {n: {$gte: 0}}"
      })
  void resumesExactlyAfterFailedStatements(String how, String where) {
    insertNumbered(database, "t", COUNT);

    assertThat(readAcross("t", where, () -> fail("find", 2, how))).isEqualTo(range(0, COUNT));
  }

  @Test
  void aViewThatLosesItsCursorFails() {
    insertNumbered(database, "t", 2 * COUNT);
    run(database, "{create: 'v', viewOn: 't', pipeline: []}");

    assertThatThrownBy(
            () -> readAcross("v", null, () -> fail("getMore", 1, "closeConnection: true")))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("lost the connection");
  }

  @Test
  void aCollectionReplacedInMidScanIsNotASmallerOne() {
    insertNumbered(database, "t", COUNT);
    Runnable replace =
        () -> {
          database.getCollection("t").drop();
          database.createCollection("t");
        };

    assertThatThrownBy(() -> readAcross("t", null, replace))
        .hasMessageContaining("dropped, renamed or replaced");
  }

  @Test
  void anInterruptEndsTheRunningStatement() throws Exception {
    insertNumbered(database, "t", COUNT);
    run(
        database,
        "{create: 'v', viewOn: 't', pipeline: [{$match: {$expr: {$lt: [{$size: {$range: [0, {$multiply: [{$min: [{$max: [{$subtract: ['$n', 200]}, 0]}, 1]}, 500000]}]}}, 1]}}}]}");
    Scan scan = open(database, "v", 1).scan(read(), new Selection.All());
    String ours =
        "{currentOp: 1, appName: 'crosscheck', ns: /^"
            + database.getName()
            + "/, microsecs_running: {$gt: 50000}}";
    FutureTask<List<Value>> reading = new FutureTask<>(() -> drain(scan));
    Thread thread = new Thread(reading);
    thread.start();
    while (run(admin, ours).getList("inprog", Object.class).isEmpty() && !reading.isDone()) {
      Thread.sleep(20);
    }

    thread.interrupt();

    assertThatThrownBy(() -> reading.get(10, TimeUnit.SECONDS)).hasMessageContaining("stopped");
    assertThat(run(admin, ours).getList("inprog", Object.class)).isEmpty();
  }

  @Test
  void pausesWhileTheServerIsBusy() throws Exception {
    insertNumbered(database, "t", 10);
    Table table =
        Documents.DATASOURCE.open(
            Documents.settings(database, "t", 1, new ThrottleSettings(0, null, null, null)));
    RowCursor cursor = table.scan(read(), new Selection.All()).splits().get(0).open();
    CompletableFuture<?> load =
        CompletableFuture.runAsync(() -> run(admin, "{sleep: 1, millis: 1200, lock: 'ir'}"));
    while (run(admin, "{currentOp: 1, 'command.sleep': 1}")
            .getList("inprog", Object.class)
            .isEmpty()
        && !load.isDone()) {
      Thread.onSpinWait();
    }

    assertThat(drain(cursor)).hasSize(10);
    assertThat(cursor.statistics().paused()).isPositive();
    load.get();
  }
}
