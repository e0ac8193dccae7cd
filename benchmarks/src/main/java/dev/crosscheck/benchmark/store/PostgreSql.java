package dev.crosscheck.benchmark.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.benchmark.data.Field;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.testing.PostgreSqlServer;
import dev.crosscheck.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

final class PostgreSql implements Database {
  private final PostgreSqlServer server;

  PostgreSql(Path folder) {
    server =
        PostgreSqlServer.startIn(
            folder,
            "--shared_buffers=4GB",
            "--max_wal_size=2GB",
            "--full_page_writes=off",
            "--timezone=UTC");
    if (!server.query("", "SELECT datname FROM pg_database").contains(NAME)) {
      server.execute("", "CREATE DATABASE " + NAME);
    }
  }

  @Override
  public ServerProcess server() {
    return server;
  }

  @Override
  public ObjectNode settings() {
    return SqlText.settings("postgresql", server);
  }

  @Override
  public void load(GeneratedTable shape, String name, Stream<Object[]> rows)
      throws SQLException, IOException {
    server.execute(NAME, SqlText.createTable(shape, name, Field::postgresql));
    try (Connection connection = server.connect(NAME)) {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY " + name + " FROM STDIN", SqlText.lines(rows));
    }
  }

  @Override
  public void settle(String name) {
    server.execute(NAME, "VACUUM (FREEZE, ANALYZE) " + name);
  }

  @Override
  public void warm(GeneratedTable shape, String name) {
    server.execute(
        NAME,
        "CREATE EXTENSION IF NOT EXISTS pg_prewarm",
        "SELECT pg_prewarm('%s'), pg_prewarm('%s_pkey')".formatted(name, name));
  }
}
