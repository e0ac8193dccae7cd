package dev.crosscheck.spark.jdbc;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.spark.sql.SqlFixture;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

/** A new H2 database in memory. */
record H2Fixture(String url) implements SqlFixture {
  static H2Fixture with(String options) {
    return new H2Fixture("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;" + options);
  }

  @Override
  public Table open(String table, int connections, ThrottleSettings throttle) {
    return new JdbcDatasource()
        .open(new JdbcSettings(new Secret(url), null, table, null, null, connections, throttle));
  }

  @Override
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  @Override
  public String declare(Family family) {
    return family == Family.INTEGER
        ? "NUMBER(19)"
        : family == Family.TEXT ? "VARCHAR2(40)" : "TIMESTAMP(3)";
  }

  @Override
  public String numbers(int count) {
    return "SELECT \"X\" AS n FROM SYSTEM_RANGE(1, " + count + ")";
  }

  @Override
  public String analyze(String table) {
    return "ANALYZE TABLE " + table;
  }
}
