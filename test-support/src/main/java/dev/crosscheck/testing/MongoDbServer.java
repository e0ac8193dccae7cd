package dev.crosscheck.testing;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A real MongoDB 8.0, alone and without accounts unless its options say otherwise. */
public final class MongoDbServer extends ServerProcess {
  private static @Nullable MongoDbServer shared;

  private final List<String> options;
  private final AtomicInteger databases = new AtomicInteger();
  private @Nullable MongoClient client;

  private MongoDbServer(Path folder, boolean temporary, String... options) {
    super(folder, temporary);
    this.options = List.of(options);
  }

  /** One server for the whole JVM. Do not stop it or leave settings changed. */
  public static synchronized MongoDbServer shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  /** A throwaway server, which takes {@code configureFailPoint}. The options are mongod's. */
  public static MongoDbServer start(String... options) {
    return new MongoDbServer(temporaryFolder("mongodb"), true, options).prepare();
  }

  /** A server whose data stay in the folder from one start to the next. */
  public static MongoDbServer startIn(Path folder, String... options) {
    return new MongoDbServer(folder, false, options).prepare();
  }

  private MongoDbServer prepare() {
    try {
      Files.createDirectories(folder().resolve("data"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    launch();
    return this;
  }

  @Override
  protected List<String> command() {
    List<String> command =
        new ArrayList<>(
            List.of(
                Tools.home("mongodb-8.0").resolve("bin/mongod").toString(),
                "--dbpath=" + folder().resolve("data"),
                "--bind_ip=" + HOST,
                "--port=" + port(),
                "--nounixsocket",
                "--setParameter=enableTestCommands=1",
                "--setParameter=diagnosticDataCollectionEnabled=false"));
    if (options.stream().noneMatch(option -> option.startsWith("--wiredTigerCacheSizeGB"))) {
      command.add("--wiredTigerCacheSizeGB=0.5");
    }
    command.addAll(options);
    return command;
  }

  @Override
  protected void probe() throws IOException {
    new Socket(InetAddress.getLoopbackAddress(), port()).close();
  }

  /** The host and port. */
  public String address() {
    return HOST + ":" + port();
  }

  /** A connection string without an account. */
  public String uri() {
    return "mongodb://" + address() + "/?directConnection=true";
  }

  /** A client that lasts as long as this JVM. */
  public synchronized MongoClient client() {
    if (client == null) {
      client = MongoClients.create(uri());
    }
    return client;
  }

  /** A database that no other test uses. */
  public MongoDatabase newDatabase() {
    return client().getDatabase("test_" + databases.incrementAndGet());
  }
}
