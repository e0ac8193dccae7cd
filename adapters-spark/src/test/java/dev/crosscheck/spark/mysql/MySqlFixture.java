package dev.crosscheck.spark.mysql;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.SqlFixture;
import dev.crosscheck.testing.MySqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** A new database on a MySQL server, read through the account that may only SELECT. */
record MySqlFixture(MySqlServer server, String database) implements SqlFixture {
  static MySqlFixture on(MySqlServer server) {
    return new MySqlFixture(server, server.newDatabase());
  }

  MySqlSettings settings(
      String table,
      String user,
      String password,
      int connections,
      Map<String, String> parameters,
      ThrottleSettings throttle) {
    return new MySqlSettings(
        MySqlServer.HOST,
        server.port(),
        database,
        table,
        user,
        new Secret(password),
        connections,
        parameters,
        throttle);
  }

  @Override
  public Table open(String table, int connections, ThrottleSettings throttle) {
    return new MySqlDatasource()
        .open(
            settings(
                table,
                MySqlServer.READER,
                MySqlServer.READER_PASSWORD,
                connections,
                null,
                throttle));
  }

  @Override
  public Connection connect() throws SQLException {
    return CatalogQuery.setUp(
        server.connect(database),
        statement ->
            statement.execute(
                "SET sql_mode = 'ALLOW_INVALID_DATES', cte_max_recursion_depth = 10000000"));
  }

  @Override
  public String declare(Family family) {
    return family == Family.INTEGER
        ? "BIGINT"
        : family == Family.TEXT ? "VARCHAR(40)" : "DATETIME(3)";
  }

  @Override
  public String numbers(int count) {
    return "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < "
        + count
        + ") SELECT n FROM r";
  }

  @Override
  public String analyze(String table) {
    return "ANALYZE TABLE " + table;
  }
}
