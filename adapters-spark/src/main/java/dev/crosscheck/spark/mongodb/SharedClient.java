package dev.crosscheck.spark.mongodb;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.connection.ServerMonitoringMode;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * One driver client for everything in this process that reads a deployment. Discovery and a login
 * take longer than reading a small collection, so a client outlives its last user by a moment.
 */
final class SharedClient {
  private static final String APPLICATION_NAME = "crosscheck";
  private static final long LINGER_SECONDS = 3;
  private static final long CONNECT_SECONDS = 10;
  private static final long SELECTION_SECONDS = 5;
  private static final Map<Key, SharedClient> OPEN = new HashMap<>();

  private record Key(Secret uri, Duration timeout) {}

  private final Key key;
  private final MongoClient client;
  private int users;
  private long acquisitions;

  private SharedClient(Key key) {
    this.key = key;
    client = MongoClients.create(settings(key));
  }

  static SharedClient acquire(Endpoint endpoint) {
    synchronized (OPEN) {
      Key key = new Key(endpoint.uri(), endpoint.throttle().timeout());
      SharedClient shared = OPEN.computeIfAbsent(key, SharedClient::new);
      shared.users++;
      shared.acquisitions++;
      return shared;
    }
  }

  MongoDatabase database(String name) {
    MongoDatabase database = client.getDatabase(name);
    // On a sharded cluster, "available" also returns the copies that a migration left behind.
    return database.getReadConcern().equals(ReadConcern.AVAILABLE)
        ? database.withReadConcern(ReadConcern.LOCAL)
        : database;
  }

  void release() {
    synchronized (OPEN) {
      if (--users == 0) {
        long seen = acquisitions;
        CompletableFuture.delayedExecutor(LINGER_SECONDS, TimeUnit.SECONDS)
            .execute(() -> closeIfUnusedSince(seen));
      }
    }
  }

  private void closeIfUnusedSince(long seen) {
    synchronized (OPEN) {
      if (acquisitions != seen) {
        return;
      }
      OPEN.remove(key);
    }
    client.close();
  }

  private static MongoClientSettings settings(Key key) {
    // The server ends a statement at its timeout; the socket's is for a server that went silent.
    long silence =
        Math.min(Integer.MAX_VALUE, key.timeout().plusSeconds(CONNECT_SECONDS).toMillis());
    try {
      return MongoClientSettings.builder()
          .applicationName(APPLICATION_NAME)
          .applyToClusterSettings(
              s -> s.serverSelectionTimeout(SELECTION_SECONDS, TimeUnit.SECONDS))
          .applyToSocketSettings(
              s ->
                  s.connectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                      .readTimeout(silence, TimeUnit.MILLISECONDS))
          // Streaming would hold a second monitoring connection to each server.
          .applyToServerSettings(s -> s.serverMonitoringMode(ServerMonitoringMode.POLL))
          // numPartitions bounds each job, and jobs that share the pool must not wait for another.
          .applyToConnectionPoolSettings(s -> s.maxSize(0))
          .applyConnectionString(new ConnectionString(key.uri().reveal()))
          .build();
    } catch (IllegalArgumentException e) {
      throw Endpoint.invalidUri();
    } catch (MongoException e) {
      throw new CheckException("uri: DNS has no valid SRV record for its host; check the name");
    }
  }
}
