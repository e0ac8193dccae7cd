package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Names;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.bson.BsonDocument;

/** MongoDB's collections and views, as tables whose columns are the documents' top-level fields. */
public final class MongoDbDatasource implements Datasource<MongoDbSettings> {
  @Override
  public Class<MongoDbSettings> settingsType() {
    return MongoDbSettings.class;
  }

  @Override
  public String label(MongoDbSettings settings) {
    return Endpoint.label(settings);
  }

  @Override
  public Table open(MongoDbSettings settings) {
    String name = settings.table();
    if (name == null) {
      throw new CheckException(label(settings) + ": table is not set; name the collection");
    }
    return connect(
        settings,
        connection ->
            new CollectionTable(
                connection,
                CollectionInfo.find(connection, name).orElseThrow(() -> absent(connection, name)),
                settings.numPartitions()));
  }

  @Override
  public List<String> listTables(MongoDbSettings settings) {
    return connect(settings, MongoDbDatasource::names);
  }

  private static List<String> names(Connection connection) {
    return connection
        .list(
            BsonDocument.parse("{listCollections: 1, nameOnly: true, authorizedCollections: true}"))
        .stream()
        .map(entry -> entry.getString("name").getValue())
        .filter(name -> !name.startsWith("system."))
        .sorted()
        .toList();
  }

  private static CheckException absent(Connection connection, String name) {
    List<String> names = names(connection);
    String advice =
        Names.resolve(name, names)
            .map(alike -> "did you mean '" + alike + "'?")
            .orElse(names.isEmpty() ? "it has none, so check database" : "check table");
    Endpoint endpoint = connection.endpoint();
    return new CheckException(
        endpoint.label()
            + ": database "
            + endpoint.database()
            + " has no collection '"
            + name
            + "'; "
            + advice);
  }

  /** Does not retry, so that a wrong address is told at once. */
  private static <T> T connect(MongoDbSettings settings, Function<Connection, T> reads) {
    Iterator<Endpoint> candidates = Endpoint.candidates(settings).iterator();
    while (true) {
      Endpoint endpoint = candidates.next();
      try (Connection connection = new Connection(endpoint)) {
        return reads.apply(connection);
      } catch (MongoException e) {
        if (!MongoDbFailures.isRefusedLogin(e) || !candidates.hasNext()) {
          throw MongoDbFailures.explain(endpoint, e);
        }
      }
    }
  }
}
