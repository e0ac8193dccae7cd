package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import dev.crosscheck.spark.server.ServerLoad;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** Asks a server how busy it is, and how far it lags if it is a secondary. */
final class LoadProbe {
  // An idle primary writes only this often, so an up-to-date secondary's last write can be as old.
  private static final Duration IDLE_WRITE_PERIOD = Duration.ofSeconds(10);
  private static final BsonDocument HELLO = BsonDocument.parse("{hello: 1}");
  private static final BsonDocument STATUS =
      BsonDocument.parse("{serverStatus: 1, wiredTiger: 0, metrics: 0, tcmalloc: 0, locks: 0}");

  private final Connection connection;
  private final int connections;
  private final Set<String> notes = new HashSet<>();
  private boolean tellsStatus = true;

  LoadProbe(Connection connection, int connections) {
    this.connection = connection;
    this.connections = connections;
  }

  ServerLoad measure() {
    BsonDocument hello = connection.command(HELLO);
    if (new BsonString("isdbgrid").equals(hello.get("msg"))) {
      note("load and replica lag were not watched, since mongos does not tell them");
      return new ServerLoad(0, Duration.ZERO, notes);
    }
    return new ServerLoad(othersRunning(), lag(hello), notes);
  }

  private long othersRunning() {
    if (tellsStatus) {
      try {
        BsonDocument lock = connection.command(STATUS).getDocument("globalLock");
        long running = total(lock, "activeClients") + total(lock, "currentQueue");
        return Math.max(0, running - (connections - 1));
      } catch (MongoException e) {
        if (MongoDbFailures.mayPass(e)) {
          throw e;
        }
        tellsStatus = false;
        note("server load was not watched; that needs the role clusterMonitor");
      }
    }
    return 0;
  }

  private static long total(BsonDocument lock, String section) {
    return lock.getDocument(section).getNumber("total").longValue();
  }

  private static Duration lag(BsonDocument hello) {
    if (!hello.getBoolean("secondary", BsonBoolean.FALSE).getValue()) {
      return Duration.ZERO;
    }
    long lastWrite = hello.getDocument("lastWrite").getDateTime("lastWriteDate").getValue();
    Duration age = Duration.ofMillis(hello.getDateTime("localTime").getValue() - lastWrite);
    return Collections.max(List.of(Duration.ZERO, age.minus(IDLE_WRITE_PERIOD)));
  }

  private void note(String text) {
    notes.add(connection.endpoint().label() + ": " + text + ".");
  }
}
