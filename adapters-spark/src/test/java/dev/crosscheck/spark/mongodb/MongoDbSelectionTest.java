package dev.crosscheck.spark.mongodb;

import static dev.crosscheck.spark.mongodb.Documents.drain;
import static dev.crosscheck.spark.mongodb.Documents.insert;
import static dev.crosscheck.spark.mongodb.Documents.insertNumbered;
import static dev.crosscheck.spark.mongodb.Documents.numbers;
import static dev.crosscheck.spark.mongodb.Documents.open;
import static dev.crosscheck.spark.mongodb.Documents.range;
import static dev.crosscheck.spark.mongodb.Documents.read;
import static dev.crosscheck.spark.mongodb.Documents.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.Rows;
import dev.crosscheck.testing.MongoDbServer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading less than all: by key, from a value on, and the newest. */
@Tag("server")
class MongoDbSelectionTest {
  private static final String HEX = "65a000000000000000000001";
  private static final String UUID_TEXT = "f0000000-0000-4000-8000-000000000003";

  private final MongoDatabase database = MongoDbServer.shared().newDatabase();

  private Optional<KeyLookup> lookup(List<String> key, Family... families) {
    return open(database, "t", 1)
        .lookup(read(key, null, false, "n"), Stream.of(families).map(ColumnType::of).toList());
  }

  private static List<Long> find(Optional<KeyLookup> lookup, List<List<Value>> keys) {
    try (KeyLookup.Session session = Rows.shipped(lookup.orElseThrow()).open()) {
      return numbers(drain(session.find(keys)));
    }
  }

  @Test
  void aTextKeyIsFoundHoweverItIsStored() {
    List<String> ids =
        List.of(
            "'7'",
            "7",
            "0.1",
            "{$numberDecimal: '0.10'}",
            "'" + HEX + "'",
            "{$oid: '" + HEX + "'}",
            "{$uuid: '" + UUID_TEXT + "'}",
            "null",
            "'other'",
            "8");
    insert(
        database,
        "t",
        IntStream.range(0, ids.size()).mapToObj(n -> "{_id: " + ids.get(n) + ", n: " + n + "}"));
    List<List<Value>> keys =
        Stream.of(
                Value.NULL,
                Value.text("0.1"),
                Value.text(HEX),
                Value.text("7"),
                Value.text(UUID_TEXT))
            .map(List::of)
            .toList();

    assertThat(find(lookup(List.of("_id"), Family.TEXT), keys)).isEqualTo(range(0, 8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          INTEGER | 1.5 | true
          INTEGER | '007' | false
          INTEGER | {$date: 7} | false
          INTEGER | true | false
          INTEGER | {$minKey: 1} | false
          TEXT | {$date: 7} | false
          ANY | 'a' | true
          ANY | {a: 1, b: 2} | false
          DOUBLE | 1.5 | false
          """)
  void givesNoLookupThatCouldMiss(Family keyType, String storedId, boolean given) {
    insert(database, "t", "{_id: 1}", "{_id: " + storedId + "}");

    assertThat(lookup(List.of("_id"), keyType).isPresent()).isEqualTo(given);
  }

  @Test
  void looksUpOtherFieldsOnlyThroughAFullIndexWithoutArrays() {
    insert(
        database,
        "t",
        IntStream.range(0, 100)
            .mapToObj(n -> "{a: %s, b: 's%s', n: %s}".formatted(n / 10, n % 10, n)));
    List<String> key = List.of("b", "a");
    run(
        database,
        "{createIndexes: 't', indexes: [{key: {a: 1}, name: 'some', partialFilterExpression: {n: 1}}]}");
    assertThat(lookup(key, Family.TEXT, Family.INTEGER)).isEmpty();

    run(database, "{createIndexes: 't', indexes: [{key: {a: 1, b: -1}, name: 'all'}]}");
    List<List<Value>> keys =
        List.of(
            List.of(Value.text("s1"), new Value.Int(2)),
            List.of(Value.text("s3"), new Value.Int(4)));
    assertThat(find(lookup(key, Family.TEXT, Family.INTEGER), keys)).containsExactly(21L, 43L);

    insert(database, "t", "{a: [1], b: 's'}");
    assertThat(lookup(key, Family.TEXT, Family.INTEGER)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void fromLeavesOutOnlyEarlierValuesOfItsKind(boolean indexed) {
    // Many documents share a time, and the padding makes them span several windows.
    String padding = "x".repeat(5000);
    insert(
        database,
        "t",
        IntStream.range(0, 3000)
            .mapToObj(
                n ->
                    "{n: %s, at: {$date: %s}, p: '%s'}"
                        .formatted(n, n < 2000 ? n / 1000 : n, padding)));
    insert(
        database, "t", "{n: 3000, at: '2024-01-01'}", "{n: 3001, at: 1700000000000}", "{n: 3002}");
    if (indexed) {
      run(database, "{createIndexes: 't', indexes: [{key: {at: 1}, name: 'at'}]}");
    }
    Selection from = new Selection.From(List.of("at"), List.of(Value.Timestamp.ofMicros(1000)));

    Scan scan = open(database, "t", 2).scan(read("n"), from);

    assertThat(scan.exact()).isFalse();
    assertThat(numbers(drain(scan))).isEqualTo(range(1000, 3002));
  }

  @Test
  void aCollationNeverNarrowsAWindow() {
    run(database, "{create: 't', collation: {locale: 'en'}}");
    insert(database, "t", "{_id: 'a', n: 0}", "{_id: 'B', n: 1}");
    Table table = open(database, "t", 1);

    assertThat(
            numbers(
                drain(
                    table.scan(
                        read("n"), new Selection.From(List.of("_id"), List.of(Value.text("B")))))))
        .containsExactly(0L, 1L);
    assertThat(table.newest(read(), List.of("_id"), 1)).isEmpty();
  }

  @Test
  void findsWhereTheNewestBegin() {
    insertNumbered(database, "t", 10);
    Table table = open(database, "t", 1);

    assertThat(table.newest(read(), List.of("_id"), 3)).contains(from(7));
    assertThat(table.newest(read(), List.of("_id"), 11)).contains(new NewestRows.All());
    assertThat(table.newest(read(List.of("_id"), "{n: {$lt: 5}}", false), List.of("_id"), 2))
        .contains(from(3));
    assertThat(table.newest(read(), List.of("n", "_id"), 3)).as("without an index").isEmpty();
    insert(database, "t", "{_id: '5'}");
    assertThat(table.newest(read(), List.of("_id"), 3)).as("among mixed kinds").isEmpty();
  }

  @Test
  void tiesAmongTheNewestAreOrderedByTheNextField() {
    insert(
        database,
        "t",
        IntStream.range(0, 12).mapToObj(n -> "{_id: %s, day: %s}".formatted(n, n % 3)));
    insert(database, "t", "{_id: 99}");
    run(database, "{createIndexes: 't', indexes: [{key: {day: 1}, name: 'day'}]}");
    Table table = open(database, "t", 1);

    assertThat(table.newest(read(), List.of("day", "_id"), 6)).contains(from(1, 7));
    assertThat(table.newest(read(), List.of("day", "_id"), 13)).contains(new NewestRows.All());
  }

  private static NewestRows from(long... values) {
    return new NewestRows.From(Arrays.stream(values).<Value>mapToObj(Value.Int::new).toList());
  }
}
