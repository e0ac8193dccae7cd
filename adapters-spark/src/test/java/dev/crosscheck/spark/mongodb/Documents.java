package dev.crosscheck.spark.mongodb;

import com.mongodb.client.MongoDatabase;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.Rows;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.testing.MongoDbServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.Document;

/** What the tests of this package share: loading collections, and draining them. */
final class Documents {
  static final MongoDbDatasource DATASOURCE = new MongoDbDatasource();

  private Documents() {}

  static MongoDbSettings settings(
      MongoDatabase database, String table, int partitions, ThrottleSettings throttle) {
    return new MongoDbSettings(
        MongoDbServer.HOST,
        MongoDbServer.shared().port(),
        null,
        database.getName(),
        table,
        null,
        null,
        partitions,
        throttle);
  }

  static Table open(MongoDatabase database, String table, int partitions) {
    return DATASOURCE.open(settings(database, table, partitions, null));
  }

  static void insert(MongoDatabase database, String collection, String... documents) {
    insert(database, collection, Stream.of(documents));
  }

  static void insert(MongoDatabase database, String collection, Stream<String> documents) {
    database
        .getCollection(collection, BsonDocument.class)
        .insertMany(documents.map(BsonDocument::parse).toList());
  }

  /** Documents whose {@code _id} and {@code n} count from 0. */
  static void insertNumbered(MongoDatabase database, String collection, int count) {
    database
        .getCollection(collection)
        .insertMany(
            IntStream.range(0, count)
                .mapToObj(n -> new Document("_id", n).append("n", n))
                .toList());
  }

  static Document run(MongoDatabase database, String command) {
    return database.runCommand(BsonDocument.parse(command));
  }

  static Read read(String... columns) {
    return read(List.of("_id"), null, false, columns);
  }

  /** Reads the columns, followed by those of the key. */
  static Read read(List<String> key, String where, boolean keepRejected, String... columns) {
    List<ColumnPath> paths =
        Stream.concat(Stream.of(columns), key.stream()).distinct().map(ColumnPath::of).toList();
    return new Read(paths, key, null, where, keepRejected);
  }

  /** The first column of every row. */
  static List<Value> drain(RowCursor cursor) {
    try (cursor) {
      List<Value> values = new ArrayList<>();
      while (cursor.next()) {
        values.add(cursor.get(0));
      }
      return values;
    }
  }

  static List<Value> drain(Scan scan) {
    return scan.splits().stream()
        .flatMap(split -> drain(Rows.shipped(split).open()).stream())
        .toList();
  }

  static List<Long> numbers(List<Value> values) {
    return values.stream().map(value -> ((Value.Int) value).value()).sorted().toList();
  }

  static List<Long> range(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }
}
