package dev.crosscheck.spark.sql;

import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.Retries;
import dev.crosscheck.spark.server.ServerLoad;
import dev.crosscheck.spark.server.Throttle;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Runs one thread's statements gently: throttled, and on a new connection after a failure. */
final class Session implements AutoCloseable {
  private static final int MOST_TIMEOUTS = 2;
  private static final long FETCH_BYTES = 2 << 20;
  private static final int MOST_FETCH_ROWS = 5000;

  private final Database database;
  private final Dialect dialect;
  private final StoppableConnection connection;
  private final int fetchRows;
  private final boolean serverKnownToExist;
  private final Throttle throttle;
  private final Retries retries = new Retries();
  private int timeouts;

  interface Attempt<T> {
    T run() throws SQLException;
  }

  interface Question<T> {
    T ask(Connection connection) throws SQLException;
  }

  private Session(
      Database database, int peers, TableSize size, Duration timeout, boolean serverKnownToExist) {
    this.database = database;
    this.dialect = database.dialect();
    this.connection = new StoppableConnection(dialect, timeout);
    this.serverKnownToExist = serverKnownToExist;
    fetchRows = (int) Math.max(1, Math.min(MOST_FETCH_ROWS, FETCH_BYTES / size.bytesPerRow()));
    throttle = new Throttle(database.label(), database.throttle(), peers, size.bytesPerRow());
  }

  /** The first contact, which does not wait for a server that may be misspelt. */
  static Session forCatalog(Database database) {
    return new Session(database, 1, Relation.size(-1, 0), database.throttle().timeout(), false);
  }

  /** One of {@code peers} sessions that read a table at once. A zero timeout is none. */
  static Session forRows(Database database, int peers, TableSize size, Duration timeout) {
    return new Session(database, peers, size, timeout, true);
  }

  Throttle throttle() {
    return throttle;
  }

  /** Waits until the server can take another statement. */
  void awaitTurn() {
    throttle.beforeStatement(() -> retrying(this::load));
  }

  private ServerLoad load() throws SQLException {
    try {
      return ask(open -> dialect.load(open, database.throttle().maxThreadsRunning()));
    } catch (SQLException e) {
      Fault fault = dialect.classify(e);
      if (!connection.isOpen() || (fault != Fault.REJECTED && fault != Fault.OTHER)) {
        throw e;
      }
      connection.endTransaction();
      String note = "Load and replica lag were not watched: " + database.address();
      return new ServerLoad(0, Duration.ZERO, Set.of(note + " does not tell them."));
    }
  }

  /** Runs the dialect's own short queries. */
  <T> T ask(Question<T> question) throws SQLException {
    T answer = question.ask(connection.get());
    connection.endTransaction();
    return answer;
  }

  /** Starts a statement, which {@link #finish} must end once its rows are read. */
  ResultRows start(Sql query, List<SqlColumn> columns) throws SQLException {
    return connection.start(query, columns, fetchRows);
  }

  void finish() throws SQLException {
    connection.finish();
  }

  /** The row of a query that has at most one; an empty list if it has none. */
  List<Value> onlyRow(Sql query, List<SqlColumn> columns) throws SQLException {
    ResultRows rows = start(query, columns);
    List<Value> only = List.of();
    for (Value[] row = rows.next(); row != null; row = rows.next()) {
      only = List.of(row);
    }
    finish();
    return only;
  }

  /** The same, as a statement of its own: throttled, and retried. */
  List<Value> probe(Sql query, List<SqlColumn> columns) {
    awaitTurn();
    List<Value> row = retrying(() -> onlyRow(query, columns));
    succeeded(0);
    return row;
  }

  <T> T retrying(Attempt<T> attempt) {
    while (true) {
      try {
        return attempt.run();
      } catch (SQLException e) {
        recover(e);
      }
    }
  }

  void succeeded(long rows) {
    throttle.afterStatement(rows);
    retries.succeeded();
    timeouts = 0;
  }

  /** Returns once it is time for another attempt, or throws if none is worth making. */
  void recover(SQLException failure) {
    CheckException explained = abandon(failure);
    boolean worthRetrying =
        switch (dialect.classify(failure)) {
          case PASSING -> true;
          case CONNECTION_LOST -> serverKnownToExist;
          case TIMED_OUT -> ++timeouts <= MOST_TIMEOUTS;
          case LOGIN_REFUSED, REJECTED, OTHER -> false;
        };
    if (!worthRetrying || !retries.awaitNextAttempt()) {
      throw explained;
    }
    throttle.shrink();
  }

  /** Drops the connection that failed, and explains why. */
  CheckException abandon(SQLException failure) {
    failIfStopped();
    boolean connected = connection.isOpen();
    if (dialect.classify(failure) == Fault.OTHER) {
      // The failure may be the driver's own, with the server still at work.
      connection.close();
    }
    connection.disconnect();
    return database.explain(failure, connected);
  }

  void failIfStopped() {
    connection.failIfStopped();
  }

  @Override
  public void close() {
    connection.close();
  }
}
