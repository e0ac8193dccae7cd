package dev.crosscheck.testing;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A SQL server with an administrator, and an account that may only read. */
public abstract class SqlServer extends ServerProcess {
  /** The administrator, whose password is empty. */
  public static final String ADMIN = "root";

  /** May SELECT from every database, and nothing else. */
  public static final String READER = "checker";

  public static final String READER_PASSWORD = "only;reads&=7";

  private final AtomicInteger databases = new AtomicInteger();

  SqlServer(Path folder, boolean temporary) {
    super(folder, temporary);
  }

  /** The JDBC address of a database, without an account. */
  public abstract String url(String database);

  /** Connects as the administrator; an empty name stands for no database in particular. */
  public abstract Connection connect(String database) throws SQLException;

  @Override
  protected final void probe() throws SQLException {
    connect("").close();
  }

  /** Creates an empty database, and returns its name. */
  public final String newDatabase() {
    String name = "test_" + databases.incrementAndGet();
    execute("", "CREATE DATABASE " + name);
    return name;
  }

  /** Runs statements as the administrator, in one session whose zone is UTC. */
  public final void execute(String database, String... statements) {
    try (Connection connection = connect(database);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The first column of a query's rows, as text. */
  public final List<String> query(String database, String sql) {
    try (Connection connection = connect(database);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
