package dev.crosscheck.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.ThrottleSettings;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A database in which a test makes tables and opens them. */
public interface SqlFixture {
  AtomicInteger TABLES = new AtomicInteger();

  Connection connect() throws SQLException;

  Table open(String table, int connections, ThrottleSettings throttle);

  /** A column's declaration, for INTEGER, TEXT or TIMESTAMP. */
  String declare(Family family);

  /** A query whose column {@code n} counts from 1. */
  String numbers(int count);

  /** Brings the table's row estimate up to date. */
  String analyze(String table);

  default Table open(String table) {
    return open(table, 4, ThrottleSettings.DEFAULTS);
  }

  default void execute(String... statements) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  /** Creates a table, and runs statements in which {@code $t} stands for it. Returns its name. */
  default String create(String definition, String... statements) {
    String table = "t" + TABLES.incrementAndGet();
    execute(
        Stream.concat(Stream.of("CREATE TABLE $t (" + definition + ")"), Stream.of(statements))
            .map(sql -> sql.replace("$t", table))
            .toArray(String[]::new));
    return table;
  }

  /** Creates a table with a row of these expressions for each {@code n} from 1. */
  default String generate(String definition, String expressions, int rows) {
    return create(
        definition,
        "INSERT INTO $t SELECT " + expressions + " FROM (" + numbers(rows) + ") numbers",
        analyze("$t"));
  }

  default String store(List<Column> columns, List<String> key, List<List<Value>> rows) {
    String table =
        create(
            columns.stream()
                    .map(c -> c.name() + " " + declare(c.type().family()))
                    .collect(joining(", "))
                + (key.isEmpty() ? "" : ", PRIMARY KEY (" + String.join(", ", key) + ")"));
    String placeholders = String.join(", ", Collections.nCopies(columns.size(), "?"));
    try (Connection connection = connect();
        PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO " + table + " VALUES (" + placeholders + ")")) {
      for (List<Value> row : rows) {
        for (int i = 0; i < row.size(); i++) {
          insert.setObject(i + 1, parameter(row.get(i)));
        }
        insert.addBatch();
      }
      insert.executeBatch();
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    return table;
  }

  private static Object parameter(Value value) {
    if (value instanceof Value.Int number) {
      return number.value();
    }
    if (value instanceof Value.Timestamp at) {
      return at.wallClock();
    }
    return value instanceof Value.Text text ? text.string() : null;
  }
}
