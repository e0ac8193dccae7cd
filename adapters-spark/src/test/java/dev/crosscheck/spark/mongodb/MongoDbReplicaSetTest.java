package dev.crosscheck.spark.mongodb;

import static dev.crosscheck.spark.mongodb.Documents.DATASOURCE;
import static dev.crosscheck.spark.mongodb.Documents.drain;
import static dev.crosscheck.spark.mongodb.Documents.numbers;
import static dev.crosscheck.spark.mongodb.Documents.range;
import static dev.crosscheck.spark.mongodb.Documents.read;
import static dev.crosscheck.spark.mongodb.Documents.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.testing.MongoDbReplicaSet;
import dev.crosscheck.testing.MongoDbServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("server")
class MongoDbReplicaSetTest {
  private static final String PASSWORD = "p@ss:/ +%&=7";
  private static MongoDbReplicaSet members;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    members = new MongoDbReplicaSet(folder);
    MongoDatabase shop = members.onPrimary().getDatabase("shop");
    Documents.insertNumbered(shop, "orders", 3000);
    Documents.insertNumbered(shop, "salaries", 1);
    run(
        members.onPrimary().getDatabase("admin"),
        "{createUser: 'checker', pwd: '%s', roles: [{role: 'read', db: 'shop'}], writeConcern: {w: 2}}"
            .formatted(PASSWORD));
    run(
        shop,
        "{createRole: 'orders', roles: [], privileges: [{resource: {db: 'shop', collection: 'orders'}, actions: ['find']}]}");
    run(
        shop,
        "{createUser: 'narrow', pwd: '%s', roles: ['orders'], writeConcern: {w: 2}}"
            .formatted(PASSWORD));
  }

  @AfterAll
  static void stop() {
    members.close();
  }

  private static MongoDbSettings onSecondary(
      String user, String password, String table, ThrottleSettings throttle) {
    return new MongoDbSettings(
        MongoDbServer.HOST,
        members.secondary().port(),
        null,
        "shop",
        table,
        user,
        password == null ? null : new Secret(password),
        1,
        throttle);
  }

  private static long statements(MongoClient member) {
    return member
        .getDatabase("shop")
        .getCollection("system.profile")
        .countDocuments(Filters.eq("appName", "crosscheck"));
  }

  @Test
  void theReadPreferenceKeepsEveryReadOffThePrimary() {
    List.of(members.onPrimary(), members.onSecondary())
        .forEach(member -> run(member.getDatabase("shop"), "{profile: 2}"));
    Secret uri =
        new Secret(
            "mongodb://"
                + members.primary().address()
                + "/?readPreference=secondary&replicaSet="
                + MongoDbReplicaSet.NAME);
    MongoDbSettings settings =
        new MongoDbSettings(
            null, null, uri, "shop", "orders", "checker", new Secret(PASSWORD), 2, null);
    Table table = DATASOURCE.open(settings);

    assertThat(numbers(drain(table.scan(read(), new Selection.All())))).isEqualTo(range(0, 3000));
    assertThat(table.lookup(read(), List.of(ColumnType.of(ColumnType.Family.INTEGER)))).isPresent();
    assertThat(table.newest(read(), List.of("n"), 1)).isEmpty();
    assertThat(DATASOURCE.listTables(settings)).containsExactly("orders", "salaries");
    assertThat(statements(members.onPrimary())).isZero();
    assertThat(statements(members.onSecondary())).isPositive();
  }

  @Test
  void findOnOneCollectionSufficesAndTheReportSaysWhatWasNotWatched() {
    Table table = DATASOURCE.open(onSecondary("narrow", PASSWORD, "orders", null));
    RowCursor cursor =
        table
            .scan(read(List.of("_id"), "{n: {$lt: 5}}", false), new Selection.All())
            .splits()
            .get(0)
            .open();

    assertThat(numbers(drain(cursor))).isEqualTo(range(0, 5));
    assertThat(cursor.statistics().notes()).singleElement().asString().contains("clusterMonitor");
    assertThatThrownBy(() -> DATASOURCE.open(onSecondary("narrow", PASSWORD, "salaries", null)))
        .hasMessageContainingAll("shop.salaries", "user 'narrow' may not read");
  }

  @Test
  void aRefusedLoginNamesTheUser() {
    assertThatThrownBy(() -> DATASOURCE.open(onSecondary("checker", "hunter2", "orders", null)))
        .hasMessageContaining("login of user 'checker'")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> DATASOURCE.open(onSecondary(null, null, "orders", null)))
        .hasMessageContaining("without a username");
  }

  @Test
  @Tag("slow")
  void pausesWhileTheSecondaryLags() throws Exception {
    ThrottleSettings throttle = new ThrottleSettings(null, Duration.ofSeconds(1), null, null);
    Scan scan =
        DATASOURCE
            .open(onSecondary("checker", PASSWORD, "orders", throttle))
            .scan(read(), new Selection.All());
    MongoDatabase admin = members.onSecondary().getDatabase("admin");
    run(admin, "{configureFailPoint: 'rsSyncApplyStop', mode: 'alwaysOn'}");
    Thread.sleep(13_000);

    CompletableFuture<List<Value>> reading = CompletableFuture.supplyAsync(() -> drain(scan));
    Thread.sleep(1500);
    boolean paused = !reading.isDone();
    run(admin, "{configureFailPoint: 'rsSyncApplyStop', mode: 'off'}");

    assertThat(paused).isTrue();
    assertThat(reading.get(1, TimeUnit.MINUTES)).hasSize(3000);
  }
}
