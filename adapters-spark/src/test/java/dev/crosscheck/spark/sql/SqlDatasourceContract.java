package dev.crosscheck.spark.sql;

import static dev.crosscheck.spark.contract.Rows.drain;
import static dev.crosscheck.spark.contract.Rows.find;
import static dev.crosscheck.spark.contract.Rows.read;
import static dev.crosscheck.spark.contract.Rows.row;
import static dev.crosscheck.spark.contract.Rows.scan;
import static dev.crosscheck.spark.contract.Rows.sorted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.DatasourceContract;
import dev.crosscheck.spark.contract.Rows;
import dev.crosscheck.spark.server.ThrottleSettings;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every SQL dialect must do beyond the common contract: share out rows by ranges. */
public abstract class SqlDatasourceContract extends DatasourceContract {
  private static final int MANY = 100_000;
  private static final Read BY_ID = read(List.of("id"), "id");
  private static final Read BY_PAIR = read(List.of("a", "b"), "a", "b");

  protected abstract SqlFixture database();

  @Override
  protected Table table(List<Column> columns, List<String> key, List<List<Value>> rows) {
    return database().open(database().store(columns, key, rows));
  }

  @Override
  protected Table absentTable(String name) {
    return database().open(name);
  }

  @Test
  void discoversThePrimaryKeyElseAUniqueIndexWithoutNulls() {
    assertThat(declaredKey("a INT, b INT, c INT NOT NULL UNIQUE, PRIMARY KEY (b, a)"))
        .containsExactly("b", "a");
    assertThat(declaredKey("a INT UNIQUE, c INT NOT NULL UNIQUE")).containsExactly("c");
    assertThat(declaredKey("a INT UNIQUE, c INT NOT NULL")).isEmpty();
  }

  @Test
  void aSmallTableTakesOneConnection() {
    Table table = database().open(database().generate("id INT PRIMARY KEY", "n", 10_000));
    assertThat(table.scan(BY_ID, new Selection.All()).connections()).isEqualTo(1);
    assertThat(table.size().rows()).isBetween(5_000L, 20_000L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n",
        "n * 1000 - 70000000",
        "CASE WHEN n <= 99000 THEN n ELSE (n - 98000) * 5000 END"
      })
  void noSplitHasOverTwiceItsShare(String id) {
    Table table =
        database().open(database().generate("id BIGINT PRIMARY KEY", id, MANY + MANY / 10));
    assertEvenSplits(table, BY_ID, MANY + MANY / 10);
  }

  @Test
  void sharesOutACompositeKeyWithText() {
    String name =
        database()
            .generate(
                "a VARCHAR(9), b INT, PRIMARY KEY (a, b)",
                "CASE MOD(n, 3) WHEN 0 THEN 'a' WHEN 1 THEN 'B' ELSE '_c' END, n",
                MANY);
    assertEvenSplits(database().open(name), BY_PAIR, MANY);
  }

  @Test
  void readsAnIndexWithRepeatsAndNullsAndAViewOfIt() {
    String name = database().generate("a INT, b INT", "NULLIF(MOD(n, 1000), 7), n", MANY);
    database()
        .execute(
            "CREATE INDEX i_" + name + " ON " + name + " (a)",
            "CREATE VIEW v_" + name + " AS SELECT a, b FROM " + name,
            database().analyze(name));
    Read byA = read(List.of("a"), "a", "b");
    for (String relation : List.of(name, "v_" + name)) {
      Table table = database().open(relation);
      assertEvenSplits(table, byA, MANY);
      KeyLookup lookup = table.lookup(byA, List.of()).orElseThrow();
      assertThat(find(lookup, byA, List.of(row(Value.NULL), row(8)))).hasSize(200);
    }
  }

  @Test
  void withoutAnIndexReadsOneStreamUnlessKeyColumnIsGiven() {
    Table table =
        database()
            .open(database().generate("a INT, b VARCHAR(9)", "NULLIF(n, 7), CONCAT('k', n)", MANY));
    assertThat(table.scan(BY_PAIR, new Selection.All()).splits()).hasSize(1);
    assertThat(table.lookup(BY_PAIR, List.of())).isEmpty();
    for (String keyColumn : List.of("a", "b")) {
      assertEvenSplits(
          table, new Read(BY_PAIR.columns(), BY_PAIR.key(), keyColumn, null, false), MANY);
    }
  }

  @Test
  void filtersWithinRangesAndFindsTheNewestRows() {
    Table table = database().open(database().generate("id INT PRIMARY KEY", "n", MANY));
    Read read =
        new Read(
            BY_ID.columns(), BY_ID.key(), null, "id < 3 OR MOD(id, 25000) = 0 -- it's (few", false);
    assertThat(sorted(scan(table, read)))
        .containsExactly(row(1), row(2), row(25_000), row(50_000), row(75_000), row(MANY));
    assertThat(table.newest(read, BY_ID.key(), 2)).contains(new NewestRows.From(row(75_000)));

    Scan tail = table.scan(BY_ID, new Selection.From(BY_ID.key(), row(20_001)));
    assertThat(tail.exact()).isTrue();
    assertThat(tail.splits()).hasSizeGreaterThan(1);
    assertThat(Set.copyOf(drain(tail, BY_ID))).hasSize(80_000).contains(row(20_001));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "id = 1) OR (id = 2|parenthesis",
        "id = 1; DELETE FROM t|semicolon",
        "no_such_column = 1|no_such_column"
      })
  void refusesABrokenWhere(String where, String cause) {
    Table table = database().open(database().create("id INT PRIMARY KEY"));
    Read read = new Read(BY_ID.columns(), BY_ID.key(), null, where, false);
    assertThatThrownBy(() -> table.explain(read))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void holdsTheRateOfRows() {
    String name = database().generate("id INT PRIMARY KEY", "n", 300);
    Table table = database().open(name, 1, new ThrottleSettings(null, null, 400L, null));
    RowCursor cursor = table.scan(BY_ID, new Selection.All()).splits().get(0).open();
    long start = System.nanoTime();
    assertThat(drain(cursor, BY_ID)).hasSize(300);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(500));
  }

  @Test
  void namesAColumnThatIsDroppedInMidScan() {
    String name = database().generate("id INT PRIMARY KEY, doomed INT", "n, n", 100);
    Read read = read(List.of("id"), "id", "doomed");
    Scan scan = database().open(name).scan(read, new Selection.All());
    database().execute("ALTER TABLE " + name + " DROP COLUMN doomed");
    assertThatThrownBy(() -> drain(scan, read))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("doomed");
  }

  private List<String> declaredKey(String definition) {
    return database().open(database().create(definition)).schema().declaredKey();
  }

  /** The splits hold so many distinct rows, none twice, and no split has over twice its share. */
  protected static void assertEvenSplits(Table table, Read read, int rows) {
    List<Split> splits = table.scan(read, new Selection.All()).splits();
    assertThat(splits).hasSizeBetween(3, 4);
    Set<List<Value>> distinct = new HashSet<>();
    int total = 0;
    for (Split split : splits) {
      List<List<Value>> share = drain(Rows.shipped(split).open(), read);
      assertThat(share.size()).isLessThanOrEqualTo(2 * rows / splits.size());
      total += share.size();
      distinct.addAll(share);
    }
    assertThat(List.of(total, distinct.size())).containsOnly(rows);
  }
}
