package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.FindIterable;
import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.spark.server.Throttle;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/** One connection that reads a collection gently: throttled, in short statements, with retries. */
final class ThrottledReader implements AutoCloseable {
  // Well below a page, so that a statement's documents nearly always fit one.
  private static final long STATEMENT_BYTES = Pages.MOST_BYTES / 4;

  private final Target target;
  private final Connection connection;
  private final Throttle throttle;
  private final LoadProbe load;
  private long bytesPerDocument;

  /**
   * What to read.
   *
   * @param connections how many read it at once
   */
  record Target(
      Endpoint endpoint, CollectionInfo collection, int connections, long bytesPerDocument)
      implements Serializable {}

  ThrottledReader(Target target) {
    this.target = target;
    Endpoint endpoint = target.endpoint();
    bytesPerDocument = target.bytesPerDocument();
    throttle =
        new Throttle(endpoint.label(), endpoint.throttle(), target.connections(), bytesPerDocument);
    connection = new Connection(endpoint);
    load = new LoadProbe(connection, target.connections());
  }

  Endpoint endpoint() {
    return target.endpoint();
  }

  FindIterable<RawBsonDocument> find(Bson filter) {
    return connection.find(target.collection().name(), filter);
  }

  /** How many documents the next statement should cover. */
  int statementRows() {
    return (int)
        Math.max(1, Math.min(throttle.statementRows(), STATEMENT_BYTES / bytesPerDocument));
  }

  /** Reads a page once the server can take it, and anew after a failure that may pass. */
  List<RawBsonDocument> page(Supplier<List<RawBsonDocument>> statement) {
    return page(0, statement);
  }

  /** The same, for a statement that examines so many documents however few it returns. */
  List<RawBsonDocument> page(int examined, Supplier<List<RawBsonDocument>> statement) {
    return connection.retrying(
        () -> {
          throttle.beforeStatement(load::measure);
          try {
            return measured(examined, statement.get());
          } catch (MongoException e) {
            if (MongoDbFailures.isTimeout(e)) {
              throttle.shrink();
            }
            throw e;
          }
        });
  }

  private List<RawBsonDocument> measured(int examined, List<RawBsonDocument> page) {
    throttle.afterStatement(Math.max(examined, page.size()));
    if (!page.isEmpty()) {
      long bytes = page.stream().mapToLong(RawBsonDocument::getByteLength).sum();
      bytesPerDocument = Math.max(bytes / page.size(), bytesPerDocument / 2);
    }
    return page;
  }

  void requireUnchangedCollection() {
    target.collection().requireUnchanged(connection);
  }

  ReadStatistics statistics() {
    return throttle.statistics();
  }

  @Override
  public void close() {
    connection.close();
  }
}
