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
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.testing.MongoDbServer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("server")
class MongoDbScanTest {
  private static final Selection ALL = new Selection.All();
  private static final String HEX = "65a000000000000000000001";

  private final MongoDatabase database = MongoDbServer.shared().newDatabase();

  @Test
  void readsEveryTypeAndNoTwoAlike() {
    Map<String, String> spelled = new LinkedHashMap<>();
    spelled.put("null", "NULL");
    spelled.put("{$numberInt: '-7'}", "-7");
    spelled.put("{$numberLong: '9223372036854775807'}", "9223372036854775807");
    spelled.put("0.1", "0.1");
    spelled.put("{$numberDecimal: '-1.50'}", "-1.5");
    spelled.put("{$numberDecimal: '-0E+3'}", "0");
    spelled.put(
        "{$numberDecimal: '1234567890123456789012345678.901234'}",
        "1234567890123456789012345678.901234");
    spelled.put("{$numberDecimal: 'NaN'}", "NaN");
    spelled.put("{$numberDecimal: '-inf'}", "-Infinity");
    spelled.put("'서울\\u0000😀'", "서울\0😀");
    spelled.put("''", "");
    spelled.put("true", "true");
    spelled.put("{$date: {$numberLong: '-1'}}", "1969-12-31T23:59:59.999");
    spelled.put("{$date: {$numberLong: '9223372036854775807'}}", "+292278994-08-17T07:12:55.807");
    spelled.put("{$oid: '" + HEX + "'}", HEX);
    spelled.put("{$binary: {base64: 'AP8=', subType: '00'}}", "00ff");
    spelled.put("{$binary: {base64: 'AP8=', subType: '80'}}", "binary128(00ff)");
    spelled.put(
        "{$uuid: 'f0000000-0000-4000-8000-000000000003'}", "f0000000-0000-4000-8000-000000000003");
    spelled.put(
        "{$binary: {base64: '8AAAAAAAQACAAAAAAAAAAw==', subType: '03'}}",
        "binary3(f0000000000040008000000000000003)");
    spelled.put(
        "{a: [1, null, {b: 'c'}], gone: null}", "{\"a\":[1,null,{\"b\":\"c\"}],\"gone\":null}");
    spelled.put("[]", "[]");
    spelled.put("{$timestamp: {t: 1, i: 2}}", "timestamp(4294967298)");
    spelled.put("{$regularExpression: {pattern: 'a', options: 'i'}}", "regex([\"a\",\"i\"])");
    spelled.put("{$symbol: 'a'}", "symbol(a)");
    spelled.put("{$code: 'a'}", "javascript(a)");
    spelled.put("{$code: 'a', $scope: {x: 1}}", "javascriptWithScope([\"a\",{\"x\":1}])");
    spelled.put(
        "{'$dbPointer': {'$ref': 'a', '$id': {'$oid': '" + HEX + "'}}}",
        "dbPointer([\"a\",\"" + HEX + "\"])");
    spelled.put("{$undefined: true}", "undefined([])");
    spelled.put("{$minKey: 1}", "minKey([])");
    spelled.put("{$maxKey: 1}", "maxKey([])");
    List<String> written = List.copyOf(spelled.keySet());
    insert(
        database,
        "t",
        IntStream.range(0, written.size())
            .mapToObj(n -> "{_id: %s, v: %s, n: %s}".formatted(n, written.get(n), n)));
    Table table = open(database, "t", 1);

    List<Value> values = drain(table.scan(read("v"), ALL));

    assertThat(values)
        .doesNotHaveDuplicates()
        .map(ValueText::of)
        .containsExactlyElementsOf(spelled.values());
    assertThat(values)
        .contains(
            new Value.Float64(Double.NaN),
            new Value.Uuid(UUID.fromString("f0000000-0000-4000-8000-000000000003")));
    // A field is found only if the one before it was skipped by the right length.
    assertThat(numbers(drain(table.scan(read("n"), ALL)))).isEqualTo(range(0, written.size()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ", collation: {locale: 'en', strength: 2, numericOrdering: true}",
        ", clusteredIndex: {key: {_id: 1}, unique: true}",
        ", clusteredIndex: {key: {_id: 1}, unique: true}, collation: {locale: 'en', strength: 2}"
      })
  void rangesHoldEachDocumentOnceWhateverTheIds(String options) {
    run(database, "{create: 't'" + options + "}");
    int count = insertMixedIds();
    Table table = open(database, "t", 4);

    Scan scan = table.scan(read("n"), ALL);

    assertThat(scan.splits())
        .hasSize(4)
        .allSatisfy(split -> assertThat(drain(split.open())).isNotEmpty());
    assertThat(numbers(drain(scan))).isEqualTo(range(0, count));
    assertThat(numbers(drain(table.scan(read(List.of("_id"), "{n: {$gte: 10}}", false, "n"), ALL))))
        .isEqualTo(range(10, count));
  }

  /** The padding makes every split take several statements. */
  private int insertMixedIds() {
    List<String> ids =
        new ArrayList<>(
            List.of(
                "{$minKey: 1}",
                "{$maxKey: 1}",
                "null",
                "{$numberDouble: 'NaN'}",
                "true",
                "'$n'",
                "{$timestamp: {t: 1, i: 1}}"));
    for (int i = 0; i < 600; i++) {
      ids.addAll(
          List.of(
              "" + i,
              i + ".5",
              "'" + (i % 2 == 0 ? "a" : "B") + i + "'",
              "{$oid: '%024x'}".formatted(i),
              "{a: [" + i + "]}",
              "{$date: " + i + "}",
              "{$uuid: '" + new UUID(i * 0x123456789abcdefL, i) + "'}"));
    }
    BsonString padding = new BsonString("x".repeat(10_000));
    database
        .getCollection("t", BsonDocument.class)
        .insertMany(
            IntStream.range(0, ids.size())
                .mapToObj(
                    n ->
                        BsonDocument.parse("{_id: " + ids.get(n) + ", n: " + n + "}")
                            .append("padding", padding))
                .toList());
    return ids.size();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", clusteredIndex: {key: {_id: 1}, unique: true}"})
  void findsAFieldThatOneDocumentOfManyHasAndExaminesEachOnce(String options) {
    run(database, "{create: 't'" + options + "}");
    insertNumbered(database, "t", 100_000);
    insert(
        database, "t", "{_id: 50000.5, n: 100000, rare: null}", "{_id: {$minKey: 1}, n: 100001}");
    Table table = open(database, "t", 3);
    run(database, "{profile: 2}");

    Set<String> fields = new HashSet<>();
    List<Value> seen = new ArrayList<>();
    for (Split split : table.scan(read("n"), ALL).splits()) {
      RowCursor cursor = split.open();
      seen.addAll(drain(cursor));
      fields.addAll(cursor.statistics().fields());
    }

    assertThat(Names.of(table.schema().columns())).containsExactly("_id", "n");
    assertThat(fields).containsExactlyInAnyOrder("_id", "n", "rare");
    assertThat(numbers(seen)).isEqualTo(range(0, 100_002));
    assertThat(
            database
                .getCollection("system.profile")
                .find(Filters.eq("command.find", "t"))
                .into(new ArrayList<>()))
        .isNotEmpty()
        .allSatisfy(
            statement -> {
              assertThat(statement.getString("appName")).isEqualTo("crosscheck");
              assertThat(statement.get("docsExamined", Number.class).intValue())
                  .isLessThanOrEqualTo(statement.getInteger("nreturned") + 2);
            });
  }

  @Test
  void documentsOfTheLargestSizeAreReadOnce() {
    for (int n = 0; n < 4; n++) {
      database
          .getCollection("t")
          .insertOne(new Document("_id", n).append("blob", new byte[n == 1 ? 1 : 16_000_000]));
    }
    Table table = open(database, "t", 1);

    assertThat(numbers(drain(table.scan(read("_id"), ALL)))).isEqualTo(range(0, 4));
    assertThat(numbers(drain(table.scan(read(List.of("_id"), "{_id: {$ne: 0}}", false), ALL))))
        .isEqualTo(range(1, 4));
  }

  @Test
  void aViewIsSplitByItsKeyColumn() {
    List<String> kinds = List.of("", ", k: null", ", k: [%s, 0]", ", k: %s", ", k: 's%s'");
    insert(
        database,
        "t",
        IntStream.range(0, 2000)
            .mapToObj(n -> "{n: " + n + kinds.get(n % 5).replace("%s", "" + n) + "}"));
    run(database, "{createIndexes: 't', indexes: [{key: {k: 1}, name: 'k'}]}");
    run(database, "{create: 'v', viewOn: 't', pipeline: [{$project: {_id: 0}}]}");
    Table view = open(database, "v", 4);

    Scan scan =
        view.scan(new Read(List.of(ColumnPath.of("n")), List.of("n"), "k", null, false), ALL);

    assertThat(view.schema().declaredKey()).isEmpty();
    assertThat(scan.splits()).hasSize(4);
    assertThat(numbers(drain(scan))).isEqualTo(range(0, 2000));
    assertThat(Documents.DATASOURCE.listTables(Documents.settings(database, null, 1, null)))
        .containsExactly("t", "v");
  }

  @Test
  void readsATimeSeries() {
    run(database, "{create: 't', timeseries: {timeField: 'at'}}");
    insert(database, "t", "{at: {$date: 1}, n: 0}", "{at: {$date: 2}, n: 1}");

    assertThat(numbers(drain(open(database, "t", 2).scan(read("n"), ALL)))).isEqualTo(range(0, 2));
  }

  @Test
  void keepsRejectedDocumentsApart() {
    insert(
        database,
        "t",
        "{_id: 1, at: {$date: '2024-01-01T00:00:00Z'}}",
        "{_id: 2, at: {$date: 0}}",
        "{_id: 3}");
    Read read = read(List.of("_id"), "{at: {$gte: ISODate('2024-01-01T00:00:00Z')}}", true);
    Map<Value, Boolean> rejected = new HashMap<>();

    try (RowCursor cursor = open(database, "t", 1).scan(read, ALL).splits().get(0).open()) {
      while (cursor.next()) {
        assertThat(rejected.put(cursor.get(0), cursor.rejected())).isNull();
      }
    }

    assertThat(rejected)
        .isEqualTo(Map.of(new Value.Int(1), false, new Value.Int(2), true, new Value.Int(3), true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ISODate('2024-01-01')",
        "ISODate('2024-01-01T00:00:00')",
        "{$date: '2024-01-01T00:00:00'}",
        "{$date: '2024-01-01T09:00:00+09:00'}"
      })
  void timesInAFilterAreUtc(String time) {
    insert(database, "t", "{_id: 1, at: {$date: 1704067200000}}");

    assertThat(
            drain(
                open(database, "t", 1)
                    .scan(read(List.of("_id"), "{at: " + time + "}", false), ALL)))
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {$or: [{$where: 'true'}]} | may not use $where
          {$expr: {$function: {body: 'f', args: [], lang: 'js'}}} | may not use $function
          status = 'paid' | one JSON filter
          {a: 1 | one JSON filter
          {a: 1}, {b: 2} | one JSON filter
          {a: 1} {b: 2} | one JSON filter
          {a: {$gt: 1}, a: {$lt: 5}} | names 'a' twice
          {a: {$grater: 1}} | $grater
          """)
  void aBadFilterIsRefusedBeforeTheScan(String where, String message) {
    insert(database, "t", "{_id: 1}");

    assertThatThrownBy(() -> open(database, "t", 1).explain(read(List.of("_id"), where, false)))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aFailingFilterQuotesNoValue() {
    insert(database, "t", "{_id: 1, a: 'confidential'}");
    Scan scan =
        open(database, "t", 1).scan(read(List.of("_id"), "{$expr: {$toInt: '$a'}}", false), ALL);

    assertThatThrownBy(() -> drain(scan))
        .hasMessageContaining("ConversionFailure")
        .hasMessageNotContaining("confidential")
        .hasNoCause();
  }

  @Test
  void anAbsentCollectionIsNamed() {
    insert(database, "orders", "{_id: 1}");

    assertThatThrownBy(() -> open(database, "Orders", 1))
        .hasMessageContainingAll("no collection 'Orders'", "did you mean 'orders'");
  }
}
