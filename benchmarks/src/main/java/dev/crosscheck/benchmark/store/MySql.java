package dev.crosscheck.benchmark.store;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mysql.cj.jdbc.JdbcStatement;
import dev.crosscheck.benchmark.data.Field;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.ServerProcess;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;

final class MySql implements Database {
  private final MySqlServer server;

  MySql(Path folder) {
    server =
        MySqlServer.startIn(
            folder,
            "--default-time-zone=+00:00",
            "--local-infile=ON",
            "--innodb-buffer-pool-size=6G",
            "--innodb-buffer-pool-dump-at-shutdown=OFF",
            "--innodb-buffer-pool-load-at-startup=OFF");
    server.execute("", "CREATE DATABASE IF NOT EXISTS " + NAME);
  }

  @Override
  public ServerProcess server() {
    return server;
  }

  @Override
  public ObjectNode settings() {
    return SqlText.settings("mysql", server);
  }

  @Override
  public void load(GeneratedTable shape, String name, Stream<Object[]> rows) throws SQLException {
    String url = server.url(NAME) + "?sslMode=DISABLED&allowLoadLocalInfile=true";
    try (Connection connection = DriverManager.getConnection(url, MySqlServer.ADMIN, "");
        Statement statement = connection.createStatement()) {
      statement.execute("ALTER INSTANCE DISABLE INNODB REDO_LOG");
      statement.execute(SqlText.createTable(shape, name, Field::mysql));
      statement.unwrap(JdbcStatement.class).setLocalInfileInputStream(SqlText.lines(rows));
      statement.execute(loadData(shape, name));
      // LOAD DATA LOCAL turns a bad value into a warning, and loads something else.
      if (statement.getWarnings() != null) {
        throw statement.getWarnings();
      }
    }
  }

  private static String loadData(GeneratedTable shape, String name) {
    String columns =
        shape.fields().stream()
            .map(field -> (field.isBinary() ? "@" : "") + field.name())
            .collect(joining(", "));
    String decoding =
        blobs(shape).map(blob -> blob + " = UNHEX(@" + blob + ")").collect(joining(", "));
    return "LOAD DATA LOCAL INFILE 'rows' INTO TABLE %s CHARACTER SET utf8mb4 (%s) %s"
        .formatted(name, columns, decoding.isEmpty() ? "" : "SET " + decoding);
  }

  @Override
  public void settle(String name) {
    server.execute(NAME, "ANALYZE TABLE " + name);
  }

  @Override
  public void warm(GeneratedTable shape, String name) {
    // Large values lie on pages of their own, which are read only when asked for.
    String large = blobs(shape).map(blob -> ", MAX(LENGTH(" + blob + "))").collect(joining());
    server.execute(
        NAME, "SELECT COUNT(%s)%s FROM %s".formatted(GeneratedTable.JSON_COLUMN, large, name));
  }

  private static Stream<String> blobs(GeneratedTable shape) {
    return shape.fields().stream().filter(Field::isBinary).map(Field::name);
  }

  /** Without its redo log, a server that is killed cannot start again. */
  @Override
  public void close() {
    try (server) {
      server.execute("", "ALTER INSTANCE ENABLE INNODB REDO_LOG");
    }
  }
}
