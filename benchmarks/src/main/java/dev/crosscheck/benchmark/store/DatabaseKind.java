package dev.crosscheck.benchmark.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The servers that a source can be on. */
public enum DatabaseKind {
  MYSQL,
  POSTGRESQL,
  MONGODB;

  Database start(Path folder) throws IOException {
    Files.createDirectories(folder);
    return switch (this) {
      case MYSQL -> new MySql(folder);
      case POSTGRESQL -> new PostgreSql(folder);
      case MONGODB -> new MongoDb(folder);
    };
  }
}
