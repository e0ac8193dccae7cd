package dev.crosscheck.benchmark.store;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.testing.MongoDbServer;
import dev.crosscheck.testing.ServerProcess;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.stream.Stream;
import org.apache.iceberg.relocated.com.google.common.collect.Iterators;
import org.bson.Document;
import org.bson.types.ObjectId;

final class MongoDb implements Database {
  private static final int BATCH = 10_000;

  private final MongoDbServer server;
  private final MongoClient client;

  MongoDb(Path folder) {
    server = MongoDbServer.startIn(folder, "--wiredTigerCacheSizeGB=4");
    client = MongoClients.create(server.uri());
  }

  @Override
  public ServerProcess server() {
    return server;
  }

  @Override
  public ObjectNode settings() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("datasourceType", "mongodb")
        .put("uri", server.uri())
        .put("database", NAME);
  }

  @Override
  public void load(GeneratedTable shape, String name, Stream<Object[]> rows) {
    Iterators.partition(rows.map(row -> document(shape, row)).iterator(), BATCH)
        .forEachRemaining(collection(name)::insertMany);
  }

  /** A NULL is an absent field, and JSON a nested document. */
  private static Document document(GeneratedTable shape, Object[] row) {
    var document = new Document();
    for (int index = 0; index < row.length; index++) {
      String name = shape.fields().get(index).name();
      Object value = row[index];
      if (value != null) {
        document.put(
            name,
            switch (name) {
              case "_id" -> new ObjectId((String) value);
              case GeneratedTable.JSON_COLUMN -> Document.parse((String) value);
              default -> value instanceof OffsetDateTime time ? time.toInstant() : value;
            });
      }
    }
    return document;
  }

  @Override
  public void settle(String name) {}

  @Override
  public void warm(GeneratedTable shape, String name) {
    collection(name)
        .countDocuments(
            Filters.and(Filters.exists("_id"), Filters.exists(GeneratedTable.JSON_COLUMN)));
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }

  private MongoCollection<Document> collection(String name) {
    return client.getDatabase(NAME).getCollection(name);
  }
}
