package dev.crosscheck.spark.sql;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.domain.error.CheckException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's connection: opened when it is needed, never left with a statement running, and
 * stopped by the {@link Watchdog} once that thread is interrupted.
 */
final class StoppableConnection implements AutoCloseable {
  private final Dialect dialect;
  private final Duration timeout;

  // The watchdog reads these from its own thread.
  private volatile Thread user = Thread.currentThread();
  private volatile @Nullable Connection connection;
  private volatile @Nullable Statement running;
  private volatile boolean stopped;

  /** A zero timeout is none. */
  StoppableConnection(Dialect dialect, Duration timeout) {
    this.dialect = dialect;
    this.timeout = timeout;
  }

  Connection get() throws SQLException {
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

  boolean isOpen() {
    return connection != null;
  }

  /** Starts a statement, which {@link #finish} must end once its rows are read. */
  ResultRows start(Sql query, List<SqlColumn> columns, int fetchRows) throws SQLException {
    PreparedStatement statement = dialect.prepare(get(), query.text(), timeout, fetchRows);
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

  void endTransaction() throws SQLException {
    Connection open = get();
    if (!open.getAutoCommit()) {
      open.rollback();
    }
  }

  void failIfStopped() {
    if (stopped || Thread.currentThread().isInterrupted()) {
      throw CheckException.interrupted();
    }
  }

  boolean isInterrupted() {
    return user.isInterrupted();
  }

  /** Ends the connection from another thread, and so wakes its own from a read that blocks. */
  void stop() {
    stopped = true;
    Connection open = connection;
    cancel();
    if (open != null) {
      quietly(() -> open.abort(Runnable::run));
    }
  }

  /** Cancels any statement on the server. The next use connects anew. */
  @Override
  public void close() {
    cancel();
    disconnect();
  }

  /** For a statement that the server has already given up. */
  void disconnect() {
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

  private void cancel() {
    Connection open = connection;
    Statement statement = running;
    if (open != null && statement != null) {
      quietly(() -> dialect.cancel(open, statement));
    }
  }

  private static void quietly(AutoCloseable ending) {
    try {
      ending.close();
    } catch (Exception e) {
      // The connection is being given up, and has often broken already.
    }
  }
}
