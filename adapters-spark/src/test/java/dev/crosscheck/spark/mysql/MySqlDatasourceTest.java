package dev.crosscheck.spark.mysql;

import static dev.crosscheck.spark.contract.Rows.find;
import static dev.crosscheck.spark.contract.Rows.read;
import static dev.crosscheck.spark.contract.Rows.row;
import static dev.crosscheck.spark.contract.Rows.scan;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.Rows;
import dev.crosscheck.spark.sql.RowByRow;
import dev.crosscheck.spark.sql.SqlDatasourceContract;
import dev.crosscheck.spark.sql.SqlFixture;
import dev.crosscheck.spark.sql.TypeCase;
import dev.crosscheck.testing.MySqlServer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("server")
class MySqlDatasourceTest extends SqlDatasourceContract {
  private static final MySqlFixture DATABASE = MySqlFixture.on(MySqlServer.shared());
  private static final Read BY_ID = read(List.of("id"), "id");

  @Override
  protected SqlFixture database() {
    return DATABASE;
  }

  @Test
  void sharesOutBinaryKeys() {
    String name =
        DATABASE.generate("id BINARY(16) PRIMARY KEY", "UNHEX(LEFT(SHA2(n, 224), 32))", 110_000);
    assertEvenSplits(DATABASE.open(name), BY_ID, 110_000);
  }

  @Test
  void sharesOutAKeyWithAnEnum() {
    String name =
        DATABASE.generate(
            "a ENUM('zinc','iron','gold'), b INT, PRIMARY KEY (a, b)", "1 + n % 3, n", 110_000);
    assertEvenSplits(DATABASE.open(name), read(List.of("a", "b"), "a", "b"), 110_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CHAR(4) COLLATE utf8mb4_0900_ai_ci",
        "CHAR(4) COLLATE utf8mb4_0900_bin",
        "CHAR(4) COLLATE utf8mb4_bin",
        "VARCHAR(4) COLLATE utf8mb4_0900_as_cs",
        "VARCHAR(4) COLLATE utf8mb4_general_ci",
        "VARCHAR(4) COLLATE utf8mb4_unicode_ci",
        "CHAR(4) COLLATE latin1_german2_ci",
        "VARCHAR(4) COLLATE utf8mb3_general_ci",
        "VARCHAR(4) COLLATE utf16_bin",
        "VARCHAR(4) COLLATE euckr_korean_ci",
        "VARBINARY(9)"
      })
  void skipsNoRowUnderAnyCollation(String type) {
    List<String> letters =
        List.of("", "", "a", "A", "ä", "ae", "ß", "s", " ", "\\t", "\\0", "_", "한", "😀");
    Random random = new Random(7);
    Supplier<String> letter = () -> letters.get(random.nextInt(letters.size()));
    String rows =
        Stream.generate(() -> "('" + letter.get() + letter.get() + "', " + random.nextInt(2) + ")")
            .limit(250)
            .collect(joining(", "));
    String name =
        DATABASE.create(
            "a " + type + ", b INT, PRIMARY KEY (a, b)",
            "INSERT IGNORE INTO $t VALUES " + rows,
            "CREATE TABLE plain_$t AS SELECT * FROM $t");
    Read read = read(List.of("a", "b"), "a", "b");
    List<List<Value>> expected = scan(DATABASE.open("plain_" + name), read);
    Table table = DATABASE.open(name);

    assertThat(RowByRow.scan(table, read)).containsExactlyInAnyOrderElementsOf(expected);
    table
        .lookup(read, List.of())
        .ifPresent(
            lookup ->
                assertThat(find(lookup, read, expected))
                    .containsExactlyInAnyOrderElementsOf(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"latin1", "utf8mb3", "ascii"})
  void aKeyThatTheCharacterSetLacksFindsNothing(String charset) {
    Table table =
        DATABASE.open(
            DATABASE.create(
                "id VARCHAR(4) CHARSET " + charset + " PRIMARY KEY",
                "INSERT INTO $t VALUES ('a'), ('b')"));
    assertThat(
            find(
                table.lookup(BY_ID, List.of()).orElseThrow(),
                BY_ID,
                List.of(row("a"), row("😀"), row("far too long"))))
        .containsExactly(row("a"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"TIMESTAMP", "DATETIME"})
  void boundsOutsideAColumnsRangeLoseNoRow(String type) {
    Table table =
        DATABASE.open(
            DATABASE.create("id " + type + " PRIMARY KEY", "INSERT INTO $t VALUES ('2024-01-01')"));
    List<Value> stored = row(Instant.parse("2024-01-01T00:00:00Z"));
    List<Value> early = row(Instant.parse("1900-01-01T00:00:00Z"));
    List<Value> late = row(Instant.parse("9000-01-01T00:00:00Z"));
    assertThat(Rows.drain(table.scan(BY_ID, new Selection.From(BY_ID.key(), early)), BY_ID))
        .containsExactly(stored);
    assertThat(Rows.drain(table.scan(BY_ID, new Selection.From(BY_ID.key(), late)), BY_ID))
        .isEmpty();
    assertThat(
            find(table.lookup(BY_ID, List.of()).orElseThrow(), BY_ID, List.of(early, stored, late)))
        .containsExactly(stored);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id FLOAT PRIMARY KEY",
        "id TEXT, PRIMARY KEY (id(4))",
        "id INT NOT NULL, UNIQUE ((id + 1))",
        "id INT, KEY (id) INVISIBLE"
      })
  void streamsWhereNoIndexCanBeTrusted(String definition) {
    Table table = DATABASE.open(DATABASE.create(definition, "INSERT INTO $t VALUES (1), (2)"));
    assertThat(table.explain(BY_ID)).anyMatch(line -> line.contains("one long statement"));
    assertThat(scan(table, BY_ID)).hasSize(2);
  }

  @Test
  void readsAwkwardNamesAndPartitions() {
    DATABASE.execute(
        "CREATE TABLE `group by?` (`order` INT PRIMARY KEY, `수량` INT, `x``y {z}` INT INVISIBLE) PARTITION BY HASH (`order`) PARTITIONS 3",
        "INSERT INTO `group by?` (`order`, `수량`, `x``y {z}`) VALUES (1, 2, 3), (2, 4, 6)");
    Read read = read(List.of("order"), "order", "수량", "x`y {z}");
    assertThat(RowByRow.scan(DATABASE.open("group by?"), read))
        .containsExactly(row(1, 2, 3), row(2, 4, 6));
  }

  @Test
  void aViewThatNoIndexServesIsReadOnce() {
    String name = DATABASE.generate("id INT PRIMARY KEY", "n", 100_000);
    DATABASE.execute("CREATE VIEW hashed AS SELECT SHA2(SHA2(id, 512), 512) AS id FROM " + name);
    Table view = DATABASE.open("hashed");
    assertThat(view.scan(BY_ID, new Selection.All()).splits()).hasSize(1);
    assertThat(view.lookup(BY_ID, List.of())).isEmpty();
  }

  @Test
  void listsTablesButNoViews() {
    MySqlFixture own = MySqlFixture.on(MySqlServer.shared());
    own.execute("CREATE TABLE b (n INT)", "CREATE TABLE a (n INT)", "CREATE VIEW c AS SELECT 1");
    assertThat(
            new MySqlDatasource()
                .listTables(own.settings(null, MySqlServer.ADMIN, "", 1, null, null)))
        .containsExactly("a", "b");
  }

  @Test
  void usualDriverSettingsAlterNoValue() {
    String name =
        DATABASE.create(
            "id TINYINT(1), d DATE, at TIMESTAMP",
            "INSERT INTO $t VALUES (2, '0000-00-00', '2024-05-01 03:00:00')");
    Map<String, String> usual =
        Map.of(
            "useSSL",
            "true",
            "serverTimezone",
            "Asia/Seoul",
            "tinyInt1isBit",
            "true",
            "zeroDateTimeBehavior",
            "CONVERT_TO_NULL",
            "characterEncoding",
            "euckr");
    Table table =
        new MySqlDatasource().open(DATABASE.settings(name, MySqlServer.ADMIN, "", 1, usual, null));
    assertThat(scan(table, read(List.of(), "id", "d", "at")))
        .containsExactly(
            row(2, TypeCase.date("0000-00-00"), Instant.parse("2024-05-01T03:00:00Z")));
  }

  @Test
  void usesTlsOnThisMachineWhereTheAccountDemandsIt() {
    DATABASE.execute(
        "CREATE USER secure IDENTIFIED BY 'pw' REQUIRE SSL", "GRANT SELECT ON *.* TO secure");
    String name = DATABASE.generate("id INT", "n", 2);
    assertThat(
            scan(
                new MySqlDatasource().open(DATABASE.settings(name, "secure", "pw", 1, null, null)),
                BY_ID))
        .hasSize(2);
  }

  @Test
  void aRefusedLoginNamesTheUserButNotThePassword() {
    MySqlSettings wrong =
        DATABASE.settings("t", MySqlServer.READER, "not-the-pw-91", 1, null, null);
    assertThatThrownBy(() -> new MySqlDatasource().open(wrong))
        .hasMessageContaining("refused the login of user 'checker'")
        .hasMessageNotContaining("not-the-pw-91")
        .hasNoCause();
  }

  @Test
  void anErrorQuotesNoValue() {
    Table table =
        DATABASE.open(DATABASE.create("id VARCHAR(20)", "INSERT INTO $t VALUES ('010-5550-0142')"));
    Read read = new Read(BY_ID.columns(), List.of(), null, "UUID_TO_BIN(id) IS NULL", false);
    assertThatThrownBy(() -> scan(table, read))
        .hasMessageContaining("1411")
        .hasMessageNotContaining("5550")
        .hasNoCause();
  }

  @Test
  void columnsThatTheAccountCannotSeeAreAnError() {
    MySqlFixture own = MySqlFixture.on(MySqlServer.shared());
    own.server()
        .execute(
            own.database(),
            "CREATE TABLE t (id INT PRIMARY KEY, hidden INT)",
            "CREATE USER IF NOT EXISTS narrow IDENTIFIED BY 'narrow-pw'",
            "GRANT SELECT (id) ON t TO narrow");

    assertThatThrownBy(
            () ->
                new MySqlDatasource().open(own.settings("t", "narrow", "narrow-pw", 1, null, null)))
        .hasMessageContaining("may not read every column");
  }

  @Test
  void everyUnknownUserIsARefusedLogin() {
    MySqlFixture own = MySqlFixture.on(MySqlServer.shared());
    // The server picks at random which plugin it pretends that an unknown user has.
    for (int i = 0; i < 12; i++) {
      MySqlSettings settings = own.settings("t", "nobody" + i, "pw", 1, null, null);
      assertThatThrownBy(() -> new MySqlDatasource().open(settings))
          .hasMessageContaining("refused the login of user 'nobody" + i);
    }
  }
}
