package dev.crosscheck.report.database;

import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.domain.error.CheckException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * This process's one connection to a history database. It stays open for a second at most: long
 * enough to serve a burst of small jobs, and short enough that it never goes stale during a scan,
 * nor keeps other processes from the embedded file.
 *
 * <p>All work runs on a thread of its own, since interrupting a job must not close H2's file.
 */
final class LeasedConnection {
  private static final Duration LEASE = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT_FOR_FILE = Duration.ofMinutes(2);
  private static final Duration POLL = Duration.ofMillis(25);
  private static final Duration SLOW = Duration.ofSeconds(5);
  private static final Duration REST_AFTER_SLOW_FAILURE = Duration.ofSeconds(30);

  private final Address address;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, LeasedConnection::daemon);

  private @Nullable Connection connection;
  private @Nullable CheckException slowFailure;
  private Instant nextAttempt = Instant.MIN;

  LeasedConnection(Address address) {
    this.address = address;
  }

  Address address() {
    return address;
  }

  /** Runs work that is safe to repeat. */
  <T> T use(Work<T> work) {
    try {
      return CompletableFuture.supplyAsync(() -> run(work), thread).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof CheckException known ? known : e;
    }
  }

  void release() {
    CompletableFuture.runAsync(this::close, thread).join();
  }

  private <T> T run(Work<T> work) {
    Instant start = Instant.now();
    if (slowFailure != null && start.isBefore(nextAttempt)) {
      throw slowFailure;
    }
    boolean reused = connection != null;
    try {
      return work.run(connection != null ? connection : open());
    } catch (SQLException e) {
      close();
      if (reused) {
        return run(work);
      }
      CheckException failure = HistoryFailures.explain(address, e);
      // Otherwise each of 300 jobs would sit through the same timeout.
      if (Instant.now().isAfter(start.plus(SLOW))) {
        slowFailure = failure;
        nextAttempt = Instant.now().plus(REST_AFTER_SLOW_FAILURE);
      }
      throw failure;
    }
  }

  private Connection open() throws SQLException {
    connection = connectInTurn();
    var unused = thread.schedule(this::close, LEASE.toMillis(), TimeUnit.MILLISECONDS);
    return connection;
  }

  private Connection connectInTurn() throws SQLException {
    Instant deadline = Instant.now().plus(LONGEST_WAIT_FOR_FILE);
    while (true) {
      try {
        return address.connect();
      } catch (SQLException e) {
        if (e.getErrorCode() != HistoryFailures.H2_FILE_IN_USE || Instant.now().isAfter(deadline)) {
          throw e;
        }
        Waiting.REAL_TIME.pause(POLL);
      }
    }
  }

  private void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // Every statement has been committed, so nothing is lost.
    } finally {
      connection = null;
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "crosscheck-history");
    thread.setDaemon(true);
    return thread;
  }

  interface Work<T> {
    T run(Connection connection) throws SQLException;
  }
}
