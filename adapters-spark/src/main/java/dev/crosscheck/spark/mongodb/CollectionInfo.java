package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.model.Filters;
import dev.crosscheck.domain.error.CheckException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonValue;

/**
 * A collection or view as the catalog lists it.
 *
 * @param view whether it has no index on {@code _id}, as a time series has none either
 * @param identity changes when it is dropped and made again
 * @param ordersTextByCodePoint whether it is known to have no collation
 */
record CollectionInfo(String name, boolean view, String identity, boolean ordersTextByCodePoint)
    implements Serializable {

  static Optional<CollectionInfo> find(Connection connection, String name) {
    BsonDocument command =
        new BsonDocument("listCollections", new BsonInt32(1))
            .append("filter", new BsonDocument("name", new BsonString(name)));
    List<BsonDocument> entries;
    try {
      entries = connection.list(command);
    } catch (MongoException e) {
      if (!MongoDbFailures.isForbidden(e)) {
        throw e;
      }
      // An account that may read only some collections learns their names and types alone.
      entries =
          connection.list(
              command
                  .append("nameOnly", BsonBoolean.TRUE)
                  .append("authorizedCollections", BsonBoolean.TRUE));
      if (entries.isEmpty()) {
        // Throws if the collection is forbidden, rather than absent.
        connection.find(name, Filters.empty()).first();
      }
    }
    return entries.stream().findFirst().map(entry -> of(name, entry));
  }

  private static CollectionInfo of(String name, BsonDocument entry) {
    BsonValue uuid = entry.getDocument("info", new BsonDocument()).get("uuid");
    return new CollectionInfo(
        name,
        !entry.getString("type").getValue().equals("collection"),
        uuid == null ? "" : uuid.asBinary().asUuid().toString(),
        entry.containsKey("options") && !entry.getDocument("options").containsKey("collation"));
  }

  /** A query on a dropped collection finds nothing and reports no error, so a reading ends here. */
  void requireUnchanged(Connection connection) {
    if (!connection.retrying(() -> find(connection, name)).equals(Optional.of(this))) {
      throw new CheckException(
          connection.endpoint().label()
              + " was dropped, renamed or replaced while it was read; run the check again");
    }
  }
}
