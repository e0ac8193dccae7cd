package dev.crosscheck.soak;

import dev.crosscheck.testing.MySqlServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** The source table, and the application that keeps inserting, updating and deleting its rows. */
final class Workload implements AutoCloseable {
  static final String DATABASE = "shop";
  static final String TABLE = "orders";

  private static final int TICK_MILLIS = 100;
  private static final int CHANGES_PER_TICK = 30;
  // Far more often than the copies commit, so that these rows are never seen to stand still.
  private static final int BUSY_ROWS = 9;
  private static final String INSERT =
      "INSERT IGNORE INTO orders VALUES (?, 1, 9.99, 'new', NOW(6))";
  private static final String UPDATE =
      "UPDATE orders SET quantity = quantity + 1, price = price + 0.01, updated_at = NOW(6) WHERE id = ?";
  private static final String DELETE = "DELETE FROM orders WHERE id = ?";

  private final Map<Long, Fault> faults;
  private final List<Long> busyIds = new ArrayList<>();
  private final Connection connection;
  private final Random random = new Random(1);
  private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
  private final AtomicLong changes = new AtomicLong();
  private final Future<?> writing;
  private long lastId;

  Workload(MySqlServer server, int rows, Map<Long, Fault> faults) throws SQLException {
    this.faults = faults;
    lastId = rows;
    server.execute("", "CREATE DATABASE " + DATABASE);
    connection = server.connect(DATABASE);
    load(rows);
    LongStream.rangeClosed(1, BUSY_ROWS).forEach(busyIds::add);
    faults.forEach(
        (id, fault) -> {
          if (fault == Fault.ALTERED_VALUE_IN_BUSY_ROW) {
            busyIds.add(id);
          } else if (fault == Fault.LOST_INSERT) {
            run(DELETE, id);
          }
        });
    writing = writer.scheduleAtFixedRate(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void load(int rows) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE orders (id BIGINT PRIMARY KEY, quantity INT NOT NULL,
            price DECIMAL(10, 2) NOT NULL, note VARCHAR(20) NOT NULL, updated_at DATETIME(6) NOT NULL);
          SET sql_log_bin = 0, cte_max_recursion_depth = %s;
          INSERT INTO orders
            WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < %s)
            SELECT id, MOD(id, 9), MOD(id, 9973) / 100, CONCAT('n', MOD(id, 1000)), NOW(6) FROM ids;
          SET sql_log_bin = 1"""
              .formatted(rows, rows));
    }
  }

  private synchronized void tick() {
    for (int made = 0; made < CHANGES_PER_TICK; ) {
      made += change();
    }
  }

  private int change() {
    int choice = random.nextInt(10);
    if (choice < 2) {
      return run(INSERT, ++lastId);
    }
    if (choice < 3) {
      return run(UPDATE, busyIds.get(random.nextInt(busyIds.size())));
    }
    // Half of the changes go to the newest rows, so that some come and go between two commits.
    long span = random.nextBoolean() ? lastId : Math.min(lastId, 2000);
    long id = lastId - random.nextLong(span);
    if (faults.containsKey(id) || id <= BUSY_ROWS) {
      return 0;
    }
    return run(choice < 7 ? UPDATE : choice < 9 ? DELETE : INSERT, id);
  }

  /** Makes the changes that the pipeline will lose or damage. */
  synchronized void changeFaultyKeys() {
    faults.forEach(
        (id, fault) ->
            run(
                fault == Fault.LOST_INSERT ? INSERT : fault == Fault.LOST_DELETE ? DELETE : UPDATE,
                id));
  }

  private int run(String sql, long id) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setLong(1, id);
      int changed = statement.executeUpdate();
      changes.addAndGet(changed);
      return changed;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Rows changed so far. Fails if the writing has. */
  long changes() throws InterruptedException, ExecutionException {
    if (writing.isDone()) {
      writing.get();
    }
    return changes.get();
  }

  @Override
  public synchronized void close() throws SQLException {
    writer.shutdown();
    connection.close();
  }
}
