package dev.crosscheck.spark.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs a dialect's own small queries. */
public final class CatalogQuery {
  private CatalogQuery() {}

  public interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  public static <T> List<T> list(
      Connection connection, String sql, RowMapper<T> mapper, String... parameters)
      throws SQLException {
    if (parameters.length == 0) {
      try (Statement statement = connection.createStatement()) {
        statement.setEscapeProcessing(false);
        return list(statement.executeQuery(sql), mapper);
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      return list(statement.executeQuery(), mapper);
    }
  }

  /** Reads a result to its end, and closes it. */
  public static <T> List<T> list(ResultSet result, RowMapper<T> mapper) throws SQLException {
    try (result) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(mapper.map(result));
      }
      return rows;
    }
  }

  /** Prepares a new connection's session, and closes the connection if that fails. */
  public static Connection setUp(Connection connection, Setup setup) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      setup.run(statement);
      return connection;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  public interface Setup {
    void run(Statement statement) throws SQLException;
  }
}
