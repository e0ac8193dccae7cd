package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonValue;

/** A collection's indexes that can serve any query on their fields. */
final class Indexes {
  private static final Set<String> RESTRICTIONS =
      Set.of("partialFilterExpression", "sparse", "hidden");

  private final Connection connection;
  private final CollectionInfo collection;

  Indexes(Connection connection, CollectionInfo collection) {
    this.connection = connection;
    this.collection = collection;
  }

  /** The longest run of an index's leading fields that are all among these; empty if none. */
  List<String> leading(List<String> fields) {
    if (collection.view()) {
      return List.of();
    }
    if (fields.contains(Fields.ID)) {
      return List.of(Fields.ID);
    }
    List<BsonDocument> indexes = list();
    BsonValue collation =
        indexes.stream()
            .filter(index -> index.getDocument("key").keySet().equals(Set.of(Fields.ID)))
            .findFirst()
            .map(Indexes::collation)
            .orElse(BsonNull.VALUE);
    List<String> longest = List.of();
    for (BsonDocument index : indexes) {
      List<String> run =
          index.getDocument("key").entrySet().stream()
              .takeWhile(part -> part.getValue().isNumber() && Fields.isPlain(part.getKey()))
              .map(Map.Entry::getKey)
              .takeWhile(fields::contains)
              .toList();
      if (run.size() > longest.size()
          && collation(index).equals(collation)
          && RESTRICTIONS.stream().noneMatch(option -> isSet(index, option))
          && !holdsArrays(index)) {
        longest = run;
      }
    }
    return longest;
  }

  private List<BsonDocument> list() {
    try {
      return connection.list(new BsonDocument("listIndexes", new BsonString(collection.name())));
    } catch (MongoException e) {
      if (MongoDbFailures.isForbidden(e)) {
        return List.of();
      }
      throw e;
    }
  }

  private static BsonValue collation(BsonDocument index) {
    return index.get("collation", BsonNull.VALUE);
  }

  private static boolean isSet(BsonDocument index, String option) {
    return !index.get(option, BsonBoolean.FALSE).equals(BsonBoolean.FALSE);
  }

  // Such an index holds an array's elements, not the array. Only a query plan tells of it.
  private boolean holdsArrays(BsonDocument index) {
    BsonDocument find =
        new BsonDocument("find", new BsonString(collection.name()))
            .append("hint", index.getString("name"));
    return Fields.anyAtAnyDepth(
        connection.plan(find),
        (name, value) -> name.equals("isMultiKey") && value.equals(BsonBoolean.TRUE));
  }
}
