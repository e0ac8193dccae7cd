package dev.crosscheck.testing;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.bson.BsonDocument;

/** A primary and a secondary that require a login. */
public final class MongoDbReplicaSet implements AutoCloseable {
  public static final String NAME = "tests";

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final MongoDbServer primary;
  private final MongoDbServer secondary;
  private final MongoClient onPrimary;
  private final MongoClient onSecondary;

  /** Starts both members, with the key that they share in the folder. */
  public MongoDbReplicaSet(Path folder) throws IOException {
    Path key = Files.writeString(folder.resolve("members.key"), "onlyForTests");
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    String[] options = {"--replSet=" + NAME, "--keyFile=" + key, "--oplogSize=50"};
    CompletableFuture<MongoDbServer> second =
        CompletableFuture.supplyAsync(() -> MongoDbServer.start(options));
    primary = MongoDbServer.start(options);
    secondary = second.join();
    MongoDatabase admin = primary.client().getDatabase("admin");
    admin.runCommand(
        BsonDocument.parse(
            """
            {replSetInitiate: {_id: "%s", settings: {heartbeatIntervalMillis: 200}, members: [
              {_id: 0, host: "%s"}, {_id: 1, host: "%s", priority: 0, votes: 0}]}}"""
                .formatted(NAME, primary.address(), secondary.address())));
    await(primary, "isWritablePrimary");
    await(secondary, "secondary");
    admin.runCommand(
        BsonDocument.parse(
            "{createUser: 'root', pwd: 'root', roles: ['root'], writeConcern: {w: 2}}"));
    onPrimary = MongoClients.create("mongodb://root:root@" + primary.address() + "/?w=2");
    onSecondary = MongoClients.create("mongodb://root:root@" + secondary.address());
  }

  private static void await(MongoDbServer member, String state) {
    Instant deadline = Instant.now().plus(PATIENCE);
    MongoDatabase admin = member.client().getDatabase("admin");
    while (!admin.runCommand(BsonDocument.parse("{hello: 1}")).getBoolean(state)) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException(member.address() + " did not become " + state);
      }
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
  }

  public MongoDbServer primary() {
    return primary;
  }

  public MongoDbServer secondary() {
    return secondary;
  }

  /** The administrator on the primary, whose writes wait for the secondary. */
  public MongoClient onPrimary() {
    return onPrimary;
  }

  /** The administrator on the secondary. */
  public MongoClient onSecondary() {
    return onSecondary;
  }

  @Override
  public void close() {
    onPrimary.close();
    onSecondary.close();
    for (MongoDbServer member : List.of(secondary, primary)) {
      member.client().close();
      member.close();
    }
  }
}
