package dev.crosscheck.spark.mongodb;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Sorts;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.DatasourceContract;
import dev.crosscheck.testing.MongoDbServer;
import java.time.Instant;
import java.util.List;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.junit.jupiter.api.Tag;

@Tag("server")
class MongoDbDatasourceTest extends DatasourceContract {
  private final MongoDatabase database = MongoDbServer.shared().newDatabase();

  @Override
  protected Table table(List<Column> columns, List<String> key, List<List<Value>> rows) {
    database.createCollection("t");
    MongoCollection<BsonDocument> collection = database.getCollection("t", BsonDocument.class);
    if (!key.isEmpty()) {
      collection.createIndex(Sorts.ascending(key), new IndexOptions().unique(true));
    }
    if (!rows.isEmpty()) {
      collection.insertMany(rows.stream().map(row -> document(columns, row)).toList());
    }
    return Documents.open(database, "t", 3);
  }

  private static BsonDocument document(List<Column> columns, List<Value> row) {
    BsonDocument document = new BsonDocument();
    for (int i = 0; i < columns.size(); i++) {
      String name = columns.get(i).name();
      if (row.get(i) instanceof Value.Int number) {
        document.put(name, new BsonInt64(number.value()));
      } else if (row.get(i) instanceof Value.Text text) {
        document.put(name, new BsonString(text.string()));
      } else if (row.get(i) instanceof Value.Timestamp at) {
        document.put(
            name,
            new BsonDateTime(Instant.ofEpochSecond(at.epochSecond(), at.nano()).toEpochMilli()));
      }
    }
    return document;
  }

  @Override
  protected Table absentTable(String name) {
    return Documents.open(database, name, 1);
  }

  @Override
  protected String greaterThan(String column, int number) {
    return "{" + column + ": {$gt: " + number + "}}";
  }
}
