package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * Kills a connection's statement once its thread is interrupted, which a thread that waits on a
 * socket does not notice. Every account may see and kill its own statements.
 */
final class Canceller implements AutoCloseable {
  private static final long INTERVAL_MILLIS = 200;

  private final MongoDatabase admin;
  private final String comment = "crosscheck " + UUID.randomUUID();
  private volatile Thread user = Thread.currentThread();
  private volatile boolean closed;

  Canceller(MongoDatabase admin) {
    this.admin = admin;
    lookLater();
  }

  /** The comment that marks a statement as this thread's. */
  String claim() {
    user = Thread.currentThread();
    return comment;
  }

  private void lookLater() {
    CompletableFuture.delayedExecutor(INTERVAL_MILLIS, TimeUnit.MILLISECONDS).execute(this::look);
  }

  private void look() {
    if (closed) {
      return;
    }
    if (user.isInterrupted()) {
      kill();
    }
    lookLater();
  }

  private void kill() {
    Bson ours = Aggregates.match(Filters.eq("command.comment", comment));
    try {
      for (Document running :
          admin.aggregate(List.of(BsonDocument.parse("{$currentOp: {}}"), ours))) {
        admin.runCommand(
            new Document("killOp", 1).append("op", running.get("opid")), admin.getReadPreference());
      }
    } catch (MongoException e) {
      // The next look tries again, and the statement has a time limit or ends with this process.
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
