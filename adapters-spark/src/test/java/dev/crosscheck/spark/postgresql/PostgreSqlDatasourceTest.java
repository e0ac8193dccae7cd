package dev.crosscheck.spark.postgresql;

import static dev.crosscheck.spark.contract.Rows.read;
import static dev.crosscheck.spark.contract.Rows.row;
import static dev.crosscheck.spark.contract.Rows.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.spark.sql.RowByRow;
import dev.crosscheck.spark.sql.SqlDatasourceContract;
import dev.crosscheck.spark.sql.SqlFixture;
import dev.crosscheck.testing.PostgreSqlServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("server")
class PostgreSqlDatasourceTest extends SqlDatasourceContract {
  private static final PostgreSqlFixture DATABASE = PostgreSqlFixture.on(PostgreSqlServer.shared());
  private static final Read BY_ID = read(List.of("id"), "id");

  @Override
  protected SqlFixture database() {
    return DATABASE;
  }

  @Test
  void readsPartitionedTablesAndMaterializedViews() {
    DATABASE.execute(
        "CREATE TABLE parted (id int PRIMARY KEY) PARTITION BY HASH (id)",
        "CREATE TABLE part0 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 0)",
        "CREATE TABLE part1 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 1)",
        "INSERT INTO parted SELECT generate_series(1, 110000)",
        "ANALYZE parted",
        "CREATE MATERIALIZED VIEW doubled AS SELECT id * 2 AS id FROM parted WHERE id < 3");
    assertEvenSplits(DATABASE.open("parted"), BY_ID, 110_000);
    assertThat(scan(DATABASE.open("doubled"), BY_ID)).containsExactlyInAnyOrder(row(2), row(4));
    assertThat(new PostgreSqlDatasource().listTables(settings(null, null)))
        .contains("parted")
        .doesNotContain("part0", "doubled", "pg_class");
  }

  @Test
  void aKeyRepeatedByAnInheritingTableIsReadTwice() {
    String name =
        DATABASE.create(
            "id int PRIMARY KEY",
            "CREATE TABLE child () INHERITS ($t)",
            "INSERT INTO $t VALUES (1), (2)",
            "INSERT INTO child VALUES (1)");
    assertThat(RowByRow.scan(DATABASE.open(name), BY_ID)).containsExactly(row(1), row(1), row(2));
  }

  @Test
  void aPartialIndexIsNoKey() {
    String name =
        DATABASE.create(
            "id int NOT NULL",
            "CREATE UNIQUE INDEX ON $t (id) WHERE id > 1",
            "INSERT INTO $t VALUES (1), (1)");
    assertThat(DATABASE.open(name).schema().declaredKey()).isEmpty();
    assertThat(scan(DATABASE.open(name), BY_ID)).hasSize(2);
  }

  @Test
  void readsQuotedNamesInAnotherSchema() {
    DATABASE.execute(
        "CREATE SCHEMA \"My Shop\"",
        "CREATE TABLE \"My Shop\".\"Or\"\"ders?\" (fee int PRIMARY KEY, \"Fee\" int)",
        "INSERT INTO \"My Shop\".\"Or\"\"ders?\" VALUES (1, 2)");
    Table table = new PostgreSqlDatasource().open(settings("My Shop", "Or\"ders?"));
    assertThat(scan(table, read(List.of("fee"), "Fee", "fee"))).containsExactly(row(2, 1));
    assertThatThrownBy(() -> new PostgreSqlDatasource().open(settings("My Shop", "or\"ders?")))
        .hasMessageContaining("did you mean 'Or\"ders?'");
  }

  @Test
  void whereMayUseAQuestionMarkAndReadsTimesInUtc() {
    String name =
        DATABASE.create(
            "id int PRIMARY KEY, doc jsonb, at timestamptz",
            "INSERT INTO $t VALUES (1, '{\"a?\": 1}', '2024-05-01 01:00Z'), (2, '{}', '2024-05-01 01:00Z'), (3, '{\"a?\": 1}', '2024-04-30 23:00Z')");
    Read read =
        new Read(
            BY_ID.columns(),
            BY_ID.key(),
            null,
            "doc ? 'a?' AND doc ? $$a?$$ AND E'\\';' <> ')' AND at >= '2024-05-01'",
            false);
    assertThat(RowByRow.scan(DATABASE.open(name), read)).containsExactly(row(1));
  }

  @Test
  void rowsHiddenByAPolicyAreAnErrorAndNotASmallerTable() {
    String name =
        DATABASE.create(
            "id int PRIMARY KEY",
            "INSERT INTO $t VALUES (1)",
            "ALTER TABLE $t ENABLE ROW LEVEL SECURITY");
    assertThatThrownBy(() -> scan(DATABASE.open(name), BY_ID))
        .hasMessageContaining("row-level security");
  }

  @Test
  void aRefusedLoginNamesTheUserButNotThePassword() {
    PostgreSqlSettings wrong = DATABASE.settings(null, "t", "not-the-pw-91", 1, null);
    assertThatThrownBy(() -> new PostgreSqlDatasource().open(wrong))
        .hasMessageContaining("refused the login of user 'checker'")
        .hasMessageNotContaining("not-the-pw-91");
  }

  @Test
  void anErrorQuotesNoValue() {
    Table table =
        DATABASE.open(DATABASE.create("id text", "INSERT INTO $t VALUES ('010-5550-0142')"));
    Read read = new Read(BY_ID.columns(), List.of(), null, "id::int > 0", false);
    assertThatThrownBy(() -> scan(table, read))
        .hasMessageContaining("22P02")
        .hasMessageNotContaining("5550")
        .hasNoCause();
  }

  private static PostgreSqlSettings settings(String schema, String table) {
    return DATABASE.settings(schema, table, PostgreSqlServer.READER_PASSWORD, 1, null);
  }
}
