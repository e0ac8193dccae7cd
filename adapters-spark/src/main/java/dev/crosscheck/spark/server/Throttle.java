package dev.crosscheck.spark.server;

import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.domain.error.CheckException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection gentle: it pauses between statements while the server is busy or lags, holds
 * the rate of rows, and sizes statements toward half a second. For one thread, which calls {@link
 * #beforeStatement}, reads {@link #statementRows} rows, and calls {@link #afterStatement}.
 */
public final class Throttle {
  private static final Duration TARGET = Duration.ofMillis(500);
  private static final Duration LOOK_INTERVAL = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
  private static final long FIRST_BYTES = 4 << 20;
  private static final int MOST_FIRST_ROWS = 20_000;
  private static final int MOST_ROWS = 1_000_000;
  private static final int FASTEST_GROWTH = 4;

  private final String label;
  private final ThrottleSettings settings;
  private final Pacing pacing;
  private final double rowsPerSecond;
  private final Set<String> notes = new HashSet<>();
  private int statementRows;
  private long nextLook;
  private long statementStart;
  private long paidUntil;
  private long longestNanos;
  private Duration paused = Duration.ZERO;

  /**
   * Begins with a statement of a few megabytes.
   *
   * @param label names the table in messages
   * @param connections how many read at once, and so share {@code maxRowsPerSecond}
   * @param bytesPerRow an estimate
   */
  public Throttle(String label, ThrottleSettings settings, int connections, long bytesPerRow) {
    this(label, settings, connections, bytesPerRow, Pacing.REAL);
  }

  Throttle(
      String label, ThrottleSettings settings, int connections, long bytesPerRow, Pacing pacing) {
    this.label = label;
    this.settings = settings;
    this.pacing = pacing;
    Long limit = settings.maxRowsPerSecond();
    rowsPerSecond = limit == null ? Double.POSITIVE_INFINITY : (double) limit / connections;
    resize((double) Math.min(MOST_FIRST_ROWS, FIRST_BYTES / Math.max(1, bytesPerRow)));
    nextLook = pacing.nanoTime();
    statementStart = nextLook;
    paidUntil = nextLook;
  }

  /** How many rows the next statement should cover. */
  public int statementRows() {
    return statementRows;
  }

  /** Waits until the server can take a statement. It is asked at most twice a second. */
  public void beforeStatement(Supplier<ServerLoad> server) {
    awaitRate();
    if (pacing.nanoTime() - nextLook >= 0) {
      Duration waited = Duration.ZERO;
      for (String strain = strain(server.get()); strain != null; strain = strain(server.get())) {
        if (waited.compareTo(LONGEST_PAUSE) >= 0) {
          throw new CheckException(
              label + ": gave up after an hour's pause, since " + strain + ", or run it later");
        }
        pause(LOOK_INTERVAL);
        waited = waited.plus(LOOK_INTERVAL);
      }
      nextLook = pacing.nanoTime() + LOOK_INTERVAL.toNanos();
    }
    statementStart = pacing.nanoTime();
    paidUntil = statementStart;
  }

  /** Ends a statement that covered so many rows, and sizes the next one by its speed. */
  public void afterStatement(long rows) {
    long nanos = Math.max(1, pacing.nanoTime() - statementStart);
    longestNanos = Math.max(longestNanos, nanos);
    charge(rows);
    // A quick statement of few rows is mostly overhead, and says nothing of the speed.
    if (rows >= statementRows || nanos > TARGET.toNanos()) {
      double fitting = (double) rows * TARGET.toNanos() / nanos;
      resize(Math.min(fitting, (double) statementRows * FASTEST_GROWTH));
    }
  }

  /** Holds the rate inside a statement that cannot be cut short, after so many more rows. */
  public void duringStatement(long rows) {
    charge(rows);
    awaitRate();
  }

  /** Makes the next statement smaller, as after one that timed out. */
  public void shrink() {
    resize(statementRows / (double) FASTEST_GROWTH);
  }

  public ReadStatistics statistics() {
    return new ReadStatistics(Duration.ofNanos(longestNanos), paused, notes, Set.of());
  }

  private void resize(double rows) {
    double allowed = Math.min(MOST_ROWS, rowsPerSecond * TARGET.toMillis() / 1000);
    statementRows = (int) Math.max(1, Math.min(rows, allowed));
  }

  private void charge(long rows) {
    paidUntil += (long) (rows * 1e9 / rowsPerSecond);
  }

  private void awaitRate() {
    long owed = paidUntil - pacing.nanoTime();
    if (owed > 0) {
      pause(Duration.ofNanos(owed));
    }
  }

  private void pause(Duration duration) {
    pacing.sleep(duration);
    paused = paused.plus(duration);
  }

  private @Nullable String strain(ServerLoad load) {
    notes.addAll(load.notes());
    if (load.threadsRunning() > settings.maxThreadsRunning()) {
      return "the server runs "
          + load.threadsRunning()
          + " other statements; raise throttle.maxThreadsRunning";
    }
    if (load.replicaLag().compareTo(settings.maxReplicaLag()) > 0) {
      return "the replica is "
          + load.replicaLag().toSeconds()
          + " s behind; raise throttle.maxReplicaLag";
    }
    return null;
  }
}
