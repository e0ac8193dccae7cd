package dev.crosscheck.spark.sql;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.throttle.Retries;
import dev.crosscheck.spark.throttle.ServerLoad;
import dev.crosscheck.spark.throttle.Throttle;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One connection at a time, for one thread: opened when needed, replaced after a failure, and never
 * left with a statement running.
 */
final class Session implements AutoCloseable {
  private static final int MOST_TIMEOUTS = 2;
  private static final long FETCH_BYTES = 2 << 20;
  private static final int MOST_FETCH_ROWS = 5000;

  private final Database database;
  private final Dialect dialect;
  private final Duration timeout;
  private final int fetchRows;
  private final boolean serverKnownToExist;
  private final Throttle throttle;
  private final Retries retries = new Retries();
  private int timeouts;

  // The watchdog reads these from its own thread.
  private volatile Thread user = Thread.currentThread();
  private volatile @Nullable Connection connection;
  private volatile @Nullable Statement running;
  private volatile boolean stopped;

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
    this.timeout = timeout;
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
      if (connection == null || (fault != Fault.REJECTED && fault != Fault.OTHER)) {
        throw e;
      }
      endTransaction();
      String note = "Load and replica lag were not watched: " + database.address();
      return new ServerLoad(0, Duration.ZERO, Set.of(note + " does not tell them."));
    }
  }

  /** Runs the dialect's own short queries. */
  <T> T ask(Question<T> question) throws SQLException {
    T answer = question.ask(connection());
    endTransaction();
    return answer;
  }

  /** Starts a statement, which {@link #finish} must end once its rows are read. */
  ResultRows start(Sql query, List<SqlColumn> columns) throws SQLException {
    PreparedStatement statement = dialect.prepare(connection(), query.text(), timeout, fetchRows);
    running = statement;
    for (int i = 0; i < query.parameters().size(); i++) {
      statement.setObject(i + 1, query.parameters().get(i));
    }
    return dialect.rows(statement.executeQuery(), columns);
  }

  void finish() throws SQLException {
    // Rows that ended because the statement was stopped must not pass for all of them.
    failIfStopped();
    Statement statement = requireNonNull(running);
    running = null;
    statement.close();
    endTransaction();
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
    boolean connected = connection != null;
    if (dialect.classify(failure) == Fault.OTHER) {
      // The failure may be the driver's own, with the server still at work.
      cancel();
    }
    disconnect();
    return database.explain(failure, connected);
  }

  void failIfStopped() {
    if (stopped || Thread.currentThread().isInterrupted()) {
      throw CheckException.interrupted();
    }
  }

  boolean isInterrupted() {
    return user.isInterrupted();
  }

  /** Ends the session from another thread, and so wakes its own from a read that blocks. */
  void stop() {
    stopped = true;
    Connection open = connection;
    cancel();
    if (open != null) {
      quietly(() -> open.abort(Runnable::run));
    }
  }

  @Override
  public void close() {
    cancel();
    disconnect();
  }

  private Connection connection() throws SQLException {
    user = Thread.currentThread();
    failIfStopped();
    Connection open = connection;
    if (open == null) {
      open = dialect.connect(timeout);
      connection = open;
      Watchdog.watch(this);
    }
    return open;
  }

  private void endTransaction() throws SQLException {
    Connection open = connection();
    if (!open.getAutoCommit()) {
      open.rollback();
    }
  }

  private void cancel() {
    Connection open = connection;
    Statement statement = running;
    if (open != null && statement != null) {
      quietly(() -> dialect.cancel(open, statement));
    }
  }

  private void disconnect() {
    Connection open = connection;
    if (open != null) {
      if (running != null) {
        // A plain close would first read the rest of the rows.
        quietly(() -> open.abort(Runnable::run));
      }
      quietly(open);
    }
    running = null;
    connection = null;
    Watchdog.forget(this);
  }

  private static void quietly(AutoCloseable ending) {
    try {
      ending.close();
    } catch (Exception e) {
      // The connection is being given up, and has often broken already.
    }
  }
}
