package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.AggregateIterable;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import dev.crosscheck.spark.server.Retries;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/** One thread's use of a database: it runs one statement at a time. */
final class Connection implements AutoCloseable {
  private static final int MOST_TIMEOUTS = 2;

  private final Endpoint endpoint;
  private final SharedClient client;
  private final MongoDatabase database;
  private final Canceller canceller;
  private boolean closed;

  Connection(Endpoint endpoint) {
    this.endpoint = endpoint;
    client = SharedClient.acquire(endpoint);
    database = client.database(endpoint.database());
    canceller = new Canceller(client.database("admin"));
  }

  /** Connects for some reads, and repeats them all after a failure that may pass. */
  static <T> T use(Endpoint endpoint, Function<Connection, T> reads) {
    try (Connection connection = new Connection(endpoint)) {
      return connection.retrying(() -> reads.apply(connection));
    }
  }

  <T> T retrying(Supplier<T> reads) {
    Retries retries = new Retries();
    int timeouts = 0;
    while (true) {
      try {
        return reads.get();
      } catch (MongoException e) {
        timeouts += MongoDbFailures.isTimeout(e) ? 1 : 0;
        if (!MongoDbFailures.mayPass(e)
            || timeouts > MOST_TIMEOUTS
            || !retries.awaitNextAttempt()) {
          throw MongoDbFailures.explain(endpoint, e);
        }
      }
    }
  }

  Endpoint endpoint() {
    return endpoint;
  }

  private MongoCollection<RawBsonDocument> collection(String name) {
    return database.getCollection(name, RawBsonDocument.class);
  }

  FindIterable<RawBsonDocument> find(String collection, Bson filter) {
    return collection(collection)
        .find(filter)
        .comment(canceller.claim())
        .maxTime(timeoutMillis(), TimeUnit.MILLISECONDS);
  }

  AggregateIterable<RawBsonDocument> aggregate(String collection, Bson... stages) {
    return collection(collection)
        .aggregate(List.of(stages))
        .comment(canceller.claim())
        .maxTime(timeoutMillis(), TimeUnit.MILLISECONDS);
  }

  /** From the collection's metadata, so it reads no document. */
  long estimatedCount(String collection) {
    return collection(collection).estimatedDocumentCount();
  }

  private long timeoutMillis() {
    return Math.min(Integer.MAX_VALUE, endpoint.throttle().timeout().toMillis());
  }

  /** The driver's own helpers for commands ask the primary, whatever the read preference. */
  BsonDocument command(BsonDocument command) {
    return database.runCommand(command, database.getReadPreference(), RawBsonDocument.class);
  }

  /** The documents that a listing command answers with, which all fit its first reply. */
  List<BsonDocument> list(BsonDocument command) {
    return command(command).getDocument("cursor").getArray("firstBatch").stream()
        .map(BsonValue::asDocument)
        .toList();
  }

  /** How the server would run a query. It reads no document for that. */
  BsonDocument plan(BsonDocument query) {
    return command(
        new BsonDocument("explain", query).append("verbosity", new BsonString("queryPlanner")));
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      canceller.close();
      client.release();
    }
  }
}
