package dev.crosscheck.spark.contract;

import static dev.crosscheck.spark.contract.Rows.drain;
import static dev.crosscheck.spark.contract.Rows.find;
import static dev.crosscheck.spark.contract.Rows.read;
import static dev.crosscheck.spark.contract.Rows.row;
import static dev.crosscheck.spark.contract.Rows.scan;
import static dev.crosscheck.spark.contract.Rows.sorted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.crosscheck.application.check.CheckContext;
import dev.crosscheck.application.check.TableCheck;
import dev.crosscheck.application.engine.InMemoryEngine;
import dev.crosscheck.application.engine.InMemoryTable;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.job.Mode;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What every datasource must do. Each one's test extends this, on a real server. */
public abstract class DatasourceContract {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("id", Family.INTEGER),
          Column.of("name", Family.TEXT),
          Column.of("at", Family.TIMESTAMP));
  private static final List<String> ID = List.of("id");
  private static final Read READ = read(ID, "id", "name", "at");
  private static final Instant EPOCH = Instant.parse("2024-03-01T00:00:00Z");

  /**
   * Stores the rows in a new table, and opens it with several connections allowed.
   *
   * @param columns each INTEGER (64 bits), TEXT (up to 40 characters) or TIMESTAMP (milliseconds)
   * @param key columns to index as unique, where the datasource has indexes; empty for none
   */
  protected abstract Table table(List<Column> columns, List<String> key, List<List<Value>> rows);

  /** Opens a table of this name, which does not exist. */
  protected abstract Table absentTable(String name);

  /** {@code column > number} in the table's own language. */
  protected String greaterThan(String column, int number) {
    return column + " > " + number;
  }

  private static List<List<Value>> numbered(int from, int to) {
    return IntStream.rangeClosed(from, to)
        .mapToObj(i -> row(i, "n" + i, EPOCH.plusSeconds(i)))
        .toList();
  }

  @Test
  void givesBackWhatWasStored() {
    List<List<Value>> rows =
        List.of(
            row(Long.MIN_VALUE, "사과 😀 ", Instant.parse("1969-12-31T23:59:59.999Z")),
            row(0, null, null),
            row(Long.MAX_VALUE, "o'neil\\", Instant.parse("1988-05-08T02:30:00Z")));
    try (Table table = table(COLUMNS, ID, rows)) {
      assertThat(scan(table, READ)).containsExactlyInAnyOrderElementsOf(rows);
    }
  }

  @Test
  void givesOnlyTheColumnsAskedForInTheirOrder() {
    try (Table table = table(COLUMNS, ID, numbered(1, 1))) {
      assertThat(scan(table, read(List.of("name"), "at", "name")))
          .containsExactly(row(EPOCH.plusSeconds(1), "n1"));
    }
  }

  @Test
  void anEmptyTableHasNoRows() {
    try (Table table = table(COLUMNS, ID, List.of())) {
      assertThat(scan(table, READ)).isEmpty();
      assertThat(table.explain(READ)).isNotEmpty();
    }
  }

  @Test
  void splitsHoldEachRowOnceAndCanBeReadAgain() {
    List<List<Value>> rows = numbered(-1000, 3000);
    try (Table table = table(COLUMNS, ID, rows)) {
      Scan scan = table.scan(READ, new Selection.All());
      assertThat(scan.exact()).isTrue();
      assertThat(sorted(drain(scan, READ))).isEqualTo(rows);
      assertThat(sorted(drain(scan, READ))).isEqualTo(rows);
    }
  }

  @Test
  void keepsRepeatedAndNullKeys() {
    List<List<Value>> rows =
        List.of(row(null, "a", null), row(1, "b", null), row(1, "b", null), row(2, "c", null));
    try (Table table = table(COLUMNS, List.of(), rows)) {
      assertThat(sorted(scan(table, READ))).isEqualTo(rows);
      table
          .lookup(READ, types(Family.INTEGER))
          .ifPresent(
              lookup ->
                  assertThat(sorted(find(lookup, READ, List.of(row(Value.NULL), row(1), row(2)))))
                      .isEqualTo(rows));
    }
  }

  @Test
  void findsKeysByLookUpAndBySelection() {
    List<List<Value>> rows = numbered(1, 3000);
    Predicate<Integer> wanted = id -> id % 7 == 0 || (id > 100 && id < 1500);
    List<List<Value>> keys = new ArrayList<>();
    IntStream.rangeClosed(-20, 3020).boxed().filter(wanted).forEach(id -> keys.add(row(id)));
    keys.addAll(List.of(row(Value.NULL), row(new BigDecimal("2.5")), row(new BigDecimal("1e30"))));
    List<List<Value>> expected =
        IntStream.rangeClosed(1, 3000).boxed().filter(wanted).map(id -> rows.get(id - 1)).toList();
    try (Table table = table(COLUMNS, ID, rows)) {
      assertFinds(table, READ, keys, types(Family.INTEGER), expected);
    }
  }

  @Test
  void findsCompositeKeysThatLookLikeCode() {
    List<List<Value>> rows =
        List.of(
            row(1, "100%", null),
            row(1, "back\\", null),
            row(2, "x') OR ('1'='1", null),
            row(2, "$ne", null),
            row(3, "other", null));
    List<String> key = List.of("id", "name");
    List<List<Value>> keys = new ArrayList<>(List.of(row(3, "absent"), row(3, "nul\0")));
    rows.subList(0, 4).forEach(row -> keys.add(row.subList(0, 2)));
    try (Table table = table(COLUMNS, key, rows)) {
      assertFinds(
          table,
          read(key, "id", "name", "at"),
          keys,
          types(Family.INTEGER, Family.TEXT),
          rows.subList(0, 4));
    }
  }

  @Test
  void selectsFromAValueOnward() {
    List<List<Value>> rows = numbered(1, 50);
    try (Table table = table(COLUMNS, ID, rows)) {
      assertSelects(table, ID, row(41), rows.subList(40, 50));
      assertSelects(table, ID, row(new BigDecimal("-1e30")), rows);
      assertSelects(table, List.of("at"), row(EPOCH.plusSeconds(41)), rows.subList(40, 50));
      assertSelects(
          table, List.of("at"), row(EPOCH.plusSeconds(40).plusNanos(1)), rows.subList(40, 50));
      assertSelects(
          table, List.of("at", "id"), row(EPOCH.plusSeconds(40), 41), rows.subList(40, 50));
    }
  }

  @Test
  void selectsTextByCodePointWhateverTheCollation() {
    List<List<Value>> rows =
        List.of(row(1, "B", null), row(2, "Z", null), row(3, "a", null), row(4, "é", null));
    try (Table table = table(COLUMNS, List.of("name"), rows)) {
      assertSelects(table, List.of("name"), row("Z"), rows.subList(1, 4));
      table
          .newest(READ, List.of("name"), 2)
          .ifPresent(newest -> assertThat(newest).isEqualTo(new NewestRows.From(row("a"))));
    }
  }

  @Test
  void tellsWhereTheNewestRowsBeginIfItCan() {
    try (Table table = table(COLUMNS, ID, numbered(1, 50))) {
      assertThat(table.newest(READ, ID, 10))
          .isIn(Optional.empty(), Optional.of(new NewestRows.From(row(41))));
      assertThat(table.newest(READ, ID, 51))
          .isIn(Optional.empty(), Optional.of(new NewestRows.All()));
    }
  }

  @Test
  void dropsOrMarksTheRowsThatFailWhere() {
    List<List<Value>> rows = numbered(1, 5);
    try (Table table = table(COLUMNS, ID, rows)) {
      assumeTrue(table.evaluatesWhere());
      Read dropping = new Read(READ.columns(), ID, null, greaterThan("id", 3), false);
      assertThat(sorted(scan(table, dropping))).isEqualTo(rows.subList(3, 5));
      table
          .lookup(dropping, types(Family.INTEGER))
          .ifPresent(
              lookup ->
                  assertThat(find(lookup, dropping, List.of(row(3), row(4))))
                      .containsExactly(rows.get(3)));

      Read marking = new Read(READ.columns(), ID, null, greaterThan("id", 3), true);
      List<Value> rejected = new ArrayList<>();
      for (Split split : table.scan(marking, new Selection.All()).splits()) {
        try (RowCursor cursor = split.open()) {
          while (cursor.next()) {
            if (cursor.rejected()) {
              rejected.add(cursor.get(0));
            }
          }
        }
      }
      assertThat(rejected).containsExactlyInAnyOrderElementsOf(row(1, 2, 3));
    }
  }

  @Test
  void anInterruptIsAnErrorAndNotAnEnd() {
    try (Table table = table(COLUMNS, ID, numbered(1, 3000))) {
      Scan scan = table.scan(READ, new Selection.All());
      Thread.currentThread().interrupt();
      try {
        assertThatThrownBy(() -> scan.splits().forEach(split -> drain(split.open(), READ)))
            .isInstanceOf(CheckException.class);
      } finally {
        Thread.interrupted();
      }
    }
  }

  @Test
  void namesAnAbsentTable() {
    assertThatThrownBy(() -> absentTable("nowhere_to_be_found"))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("nowhere_to_be_found");
  }

  /** Scopes, and what each finds of the faults in {@link #damaged}. */
  static Stream<Arguments> scanTypes() {
    return Stream.of(
        Arguments.of(new Scope.AllRows(), new Counts(16, 2, 2, 1, 0, 0)),
        Arguments.of(new Scope.ListedKeys("keys"), new Counts(1, 1, 1, 1, 0, 0)),
        Arguments.of(new Scope.Newest(5), new Counts(3, 1, 1, 1, 0, 0)),
        Arguments.of(
            new Scope.ChangedSince("at", EPOCH.plusSeconds(18)), new Counts(1, 1, 1, 1, 0, 0)));
  }

  /** A copy of rows 1 to 20 that lacks 3 and 19, has 21 too, and differs in 2 and 18. */
  private static List<List<Value>> damaged() {
    List<List<Value>> rows = new ArrayList<>(numbered(1, 21));
    rows.set(1, row(2, "N2", EPOCH.plusSeconds(2)));
    rows.set(17, row(18, "n18", EPOCH));
    rows.removeIf(row -> row(3, 19).contains(row.get(0)));
    return rows;
  }

  @ParameterizedTest
  @MethodSource("scanTypes")
  void servesAsASource(Scope scope, Counts expected) {
    assertThat(check(table(COLUMNS, ID, numbered(1, 20)), inMemory(damaged()), scope))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("scanTypes")
  void servesAsATarget(Scope scope, Counts expected) {
    assertThat(check(inMemory(numbered(1, 20)), table(COLUMNS, ID, damaged()), scope))
        .isEqualTo(expected);
  }

  /** Columns that the datasource adds to every table, such as a document's own identifier. */
  protected List<String> addedColumns() {
    return List.of();
  }

  private Counts check(Table source, Table target, Scope scope) {
    List<Split> listed =
        inMemory(Stream.of(1, 2, 3, 21, 99).map(id -> row(id, null, null)).toList())
            .scan(read(ID, "id"), new Selection.All())
            .splits();
    KeyFiles keyFiles =
        (path, names) ->
            List.of(new KeyFiles.KeyFile(path, types(Family.INTEGER), false, false, 5, listed));
    Job job =
        new Job(
            "contract",
            side(source),
            side(target),
            CompareSettings.DEFAULTS,
            new Mode(scope, Duration.ZERO, null, null),
            Disclosure.DEFAULTS);
    return new TableCheck(new InMemoryEngine(), keyFiles).run(job, CheckContext.DEFAULTS).counts();
  }

  private Side side(Table table) {
    List<String> excluded = table instanceof InMemoryTable ? List.of() : addedColumns();
    return Side.of(
        table, new SideSettings(ID, null, excluded, List.of(), null, null, List.of(), null, null));
  }

  private static Table inMemory(List<List<Value>> rows) {
    return new InMemoryTable(new TableSchema("in memory", COLUMNS, ID, false), rows);
  }

  private static List<ColumnType> types(Family... families) {
    return Arrays.stream(families).map(ColumnType::of).toList();
  }

  private static void assertFinds(
      Table table,
      Read read,
      List<List<Value>> keys,
      List<ColumnType> types,
      List<List<Value>> expected) {
    assertHolds(drain(table.scan(read, new Selection.Keys(sorted(keys))), read), expected);
    table.lookup(read, types).ifPresent(lookup -> assertHolds(find(lookup, read, keys), expected));
  }

  private static void assertSelects(
      Table table, List<String> columns, List<Value> from, List<List<Value>> expected) {
    Scan scan = table.scan(READ, new Selection.From(columns, from));
    List<List<Value>> rows = drain(scan, READ);
    assertHolds(rows, expected);
    if (scan.exact()) {
      assertThat(rows).hasSameSizeAs(expected);
    }
  }

  /** Each expected row is there once; others may be too. */
  private static void assertHolds(List<List<Value>> rows, List<List<Value>> expected) {
    Set<List<Value>> wanted = Set.copyOf(expected);
    assertThat(sorted(rows.stream().filter(wanted::contains).toList())).isEqualTo(sorted(expected));
  }
}
