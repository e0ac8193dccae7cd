package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.model.Filters;
import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.conversions.Bson;

/**
 * Reads documents by key.
 *
 * @param indexed the key's fields that lead an index; the others do not narrow a query
 */
record DocumentLookup(
    ThrottledReader.Target target, Read read, List<String> indexed, BsonDocument where)
    implements KeyLookup {
  private static final int BATCH_SIZE = 1000;
  private static final long PROBE_MILLIS = 2000;
  static final Set<BsonType> NUMBERS =
      EnumSet.of(BsonType.INT32, BsonType.INT64, BsonType.DOUBLE, BsonType.DECIMAL128);

  /** Empty without an index, or if a key's field holds a kind that a query could overlook. */
  static Optional<KeyLookup> plan(
      Connection connection, ThrottledReader.Target target, Read read, List<ColumnType> keyTypes) {
    CollectionInfo collection = target.collection();
    List<String> indexed = new Indexes(connection, collection).leading(read.key());
    for (String field : indexed) {
      if (mayHoldOthers(
          connection, collection, field, findable(keyTypes.get(read.key().indexOf(field))))) {
        return Optional.empty();
      }
    }
    return indexed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new DocumentLookup(
                target, read, indexed, Where.checked(connection, collection, read.where())));
  }

  /**
   * The kinds among which {@link Spellings} finds all that equal a key of this type. The number 7
   * also equals the texts 007 and 7.0, and no query lists all of those.
   */
  private static Set<BsonType> findable(ColumnType keyType) {
    Set<BsonType> kinds = EnumSet.of(BsonType.NULL);
    kinds.addAll(
        switch (keyType.family()) {
          case INTEGER, DECIMAL -> NUMBERS;
          case TEXT, ANY -> Set.of(BsonType.STRING, BsonType.OBJECT_ID, BsonType.BINARY);
          case OBJECT_ID -> Set.of(BsonType.OBJECT_ID);
          case UUID, BYTES -> Set.of(BsonType.BINARY);
          case DATE, TIMESTAMP -> Set.of(BsonType.DATE_TIME);
          case BOOLEAN -> Set.of(BsonType.BOOLEAN);
          default -> Set.<BsonType>of();
        });
    if (keyType.is(ColumnType.Family.TEXT, ColumnType.Family.ANY)) {
      kinds.addAll(NUMBERS);
    }
    return kinds;
  }

  private static boolean mayHoldOthers(
      Connection connection, CollectionInfo collection, String field, Set<BsonType> kinds) {
    // A usable index holds no arrays. A symbol shares the index range of strings, all of which
    // asking for symbols would fetch; it equals only its like, and a query for text finds it.
    Set<BsonType> others = EnumSet.complementOf(EnumSet.copyOf(kinds));
    others.removeAll(Set.of(BsonType.END_OF_DOCUMENT, BsonType.ARRAY, BsonType.SYMBOL));
    BsonArray codes = new BsonArray();
    others.forEach(kind -> codes.add(new BsonInt32((byte) kind.getValue())));
    try {
      return connection
              .find(collection.name(), new BsonDocument(field, new BsonDocument("$type", codes)))
              .maxTime(PROBE_MILLIS, TimeUnit.MILLISECONDS)
              .first()
          != null;
    } catch (MongoException e) {
      if (MongoDbFailures.isTimeout(e)) {
        return true;
      }
      throw e;
    }
  }

  @Override
  public int connections() {
    return target.connections();
  }

  @Override
  public int batchSize() {
    return BATCH_SIZE;
  }

  @Override
  public Session open() {
    ThrottledReader reader = new ThrottledReader(target);
    return new Session() {
      @Override
      public RowCursor find(List<List<Value>> keys) {
        Bson wanted = filter(keys);
        List<DocumentCursor.Pass> passes =
            DocumentCursor.passes(
                read, where, filter -> QueryPages.bounded(reader, Filters.and(wanted, filter), 0));
        return new DocumentCursor(reader, read, passes, () -> {});
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }

  /** Keys that differ only in the index's last field share one {@code $in}. */
  private Bson filter(List<List<Value>> keys) {
    Map<List<Value>, List<BsonValue>> groups = new LinkedHashMap<>();
    int last = indexed.size() - 1;
    for (List<Value> key : keys) {
      List<Value> parts =
          indexed.stream().map(field -> key.get(read.key().indexOf(field))).toList();
      groups
          .computeIfAbsent(parts.subList(0, last), leading -> new ArrayList<>())
          .addAll(Spellings.of(parts.get(last)));
    }
    List<Bson> alternatives = new ArrayList<>();
    groups.forEach(
        (leading, values) -> {
          List<Bson> conditions = new ArrayList<>();
          for (int i = 0; i < last; i++) {
            conditions.add(Filters.in(indexed.get(i), Spellings.of(leading.get(i))));
          }
          conditions.add(Filters.in(indexed.get(last), values));
          alternatives.add(Filters.and(conditions));
        });
    return alternatives.isEmpty()
        ? Filters.in(Fields.ID, List.<BsonValue>of())
        : Filters.or(alternatives);
  }
}
