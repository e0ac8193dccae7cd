package dev.crosscheck.spark.postgresql;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.spark.sql.SqlFixture;
import dev.crosscheck.testing.PostgreSqlServer;
import java.sql.Connection;
import java.sql.SQLException;

/** A new database on a PostgreSQL server, read through the account that may only SELECT. */
record PostgreSqlFixture(PostgreSqlServer server, String database) implements SqlFixture {
  static PostgreSqlFixture on(PostgreSqlServer server) {
    return new PostgreSqlFixture(server, server.newDatabase());
  }

  PostgreSqlSettings settings(
      String schema, String table, String password, int connections, ThrottleSettings throttle) {
    return new PostgreSqlSettings(
        PostgreSqlServer.HOST,
        server.port(),
        database,
        schema,
        table,
        PostgreSqlServer.READER,
        new Secret(password),
        connections,
        null,
        throttle);
  }

  @Override
  public Table open(String table, int connections, ThrottleSettings throttle) {
    return new PostgreSqlDatasource()
        .open(settings(null, table, PostgreSqlServer.READER_PASSWORD, connections, throttle));
  }

  @Override
  public Connection connect() throws SQLException {
    return server.connect(database);
  }

  @Override
  public String declare(Family family) {
    return family == Family.INTEGER ? "bigint" : family == Family.TEXT ? "text" : "timestamptz";
  }

  @Override
  public String numbers(int count) {
    return "SELECT generate_series(1, " + count + ") AS n";
  }

  @Override
  public String analyze(String table) {
    return "ANALYZE " + table;
  }
}
