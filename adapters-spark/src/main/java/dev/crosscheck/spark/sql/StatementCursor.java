package dev.crosscheck.spark.sql;

import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements in turn, and gives each of their rows once whatever fails. A statement that
 * cannot resume has its rows held back until it succeeds, so that it can simply be run again.
 */
final class StatementCursor implements RowCursor {
  private static final long MOST_HELD_BYTES = 16 << 20;
  private static final int VALUE_OVERHEAD_BYTES = 32;
  private static final int PACING_ROWS = 64;
  private static final Value PASSED = new Value.Int(1);

  private final Session session;
  private final boolean ownsSession;
  private final Steps steps;
  private final Projection projection;
  private final ReadStatistics atStart;
  private final Deque<Value[]> held = new ArrayDeque<>();
  private int holdableRows = Integer.MAX_VALUE;
  private @Nullable ResultRows running;
  private Value @Nullable [] lastFetched;
  private long fetched;
  private boolean releasedEarly;
  private Value[] row = {};

  StatementCursor(Session session, boolean ownsSession, Steps steps, Projection projection) {
    this.session = session;
    this.ownsSession = ownsSession;
    this.steps = steps;
    this.projection = projection;
    atStart = session.throttle().statistics();
  }

  @Override
  public boolean next() {
    while (true) {
      session.failIfStopped();
      try {
        Value[] next = held.isEmpty() ? fetch() : held.removeFirst();
        if (next != null) {
          row = next;
          return true;
        }
        if (!steps.hasNext()) {
          releaseConnection();
          return false;
        }
        startStatement();
      } catch (SQLException e) {
        recover(e);
      }
    }
  }

  private void startStatement() throws SQLException {
    session.awaitTurn();
    fetched = 0;
    Sql statement = steps.next(session, Math.min(session.throttle().statementRows(), holdableRows));
    running = session.start(statement, projection.columns());
    if (!steps.resumable()) {
      holdBack();
    }
  }

  private void holdBack() throws SQLException {
    long bytes = 0;
    for (Value[] next = fetch(); next != null; next = bytes < MOST_HELD_BYTES ? fetch() : null) {
      held.addLast(next);
      bytes += weight(Arrays.asList(next));
    }
    releasedEarly = running != null;
    if (!held.isEmpty()) {
      holdableRows = (int) Math.max(1, MOST_HELD_BYTES / 2 * held.size() / bytes);
    }
  }

  private Value @Nullable [] fetch() throws SQLException {
    if (running == null) {
      return null;
    }
    Value[] next = running.next();
    if (next == null) {
      session.finish();
      endStatement();
      long covered = steps.advance(fetched);
      session.succeeded(steps.sized() ? covered : covered % PACING_ROWS);
      return null;
    }
    lastFetched = next;
    if (++fetched % PACING_ROWS == 0 && !steps.sized()) {
      session.throttle().duringStatement(PACING_ROWS);
    }
    return next;
  }

  private void endStatement() {
    if (lastFetched != null && steps.resumable()) {
      steps.reached(lastFetched);
    }
    running = null;
    lastFetched = null;
    releasedEarly = false;
  }

  private void recover(SQLException failure) {
    if (releasedEarly) {
      throw new CheckException(
          session.abandon(failure).getMessage()
              + ". Without a unique index, reading cannot go on from where it stopped");
    }
    held.clear();
    endStatement();
    session.recover(failure);
  }

  private static long weight(List<Value> values) {
    long bytes = 0;
    for (Value value : values) {
      bytes += VALUE_OVERHEAD_BYTES;
      if (value instanceof Value.ByteString string) {
        bytes += string.bytes().length;
      } else if (value instanceof Value.Array array) {
        bytes += weight(array.elements());
      }
    }
    return bytes;
  }

  @Override
  public Value get(int column) {
    return row[column];
  }

  @Override
  public boolean rejected() {
    return projection.passedColumn() >= 0 && !PASSED.equals(row[projection.passedColumn()]);
  }

  @Override
  public ReadStatistics statistics() {
    return session.throttle().statistics().since(atStart);
  }

  @Override
  public void close() {
    releaseConnection();
  }

  private void releaseConnection() {
    if (ownsSession || running != null) {
      session.close();
    }
  }
}
