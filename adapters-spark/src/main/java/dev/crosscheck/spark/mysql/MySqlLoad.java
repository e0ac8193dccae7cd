package dev.crosscheck.spark.mysql;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.crosscheck.spark.server.ServerLoad;
import dev.crosscheck.spark.sql.CatalogQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Asks MySQL how busy it is, and how far behind. */
final class MySqlLoad {
  // Any account sees its own threads. The scheduler's thread counts as running even when idle.
  private static final String HARMLESS_THREADS =
      """
      SELECT COUNT(*) + (@@event_scheduler = 'ON') FROM information_schema.PROCESSLIST
      WHERE INFO LIKE 'SELECT /* crosscheck */%' OR INFO LIKE 'SHOW GLOBAL STATUS%' OR INFO LIKE 'SELECT COUNT(*) + (@@event%'
      """;

  private MySqlLoad() {}

  static ServerLoad read(Connection connection, int tolerated, MySqlSettings settings)
      throws SQLException {
    long threads = sum(connection, "SHOW GLOBAL STATUS LIKE 'Threads_running'", 2);
    if (threads > tolerated) {
      threads -= sum(connection, HARMLESS_THREADS, 1);
    }
    List<Optional<Duration>> lags;
    try {
      lags = lags(connection);
    } catch (SQLException e) {
      if (e.getErrorCode() != MysqlErrorNumbers.ER_SPECIFIC_ACCESS_DENIED_ERROR) {
        throw e;
      }
      String note =
          "Replica lag was not watched on %s: user '%s' lacks REPLICATION CLIENT."
              .formatted(settings.address(), settings.username());
      return new ServerLoad(threads, Duration.ZERO, Set.of(note));
    }
    Duration lag =
        lags.stream().flatMap(Optional::stream).max(Duration::compareTo).orElse(Duration.ZERO);
    String stopped =
        "Replication is not running on " + settings.address() + ", so its rows may be stale.";
    return new ServerLoad(
        threads, lag, lags.contains(Optional.empty()) ? Set.of(stopped) : Set.of());
  }

  /** One for each channel; empty where it is stopped. */
  private static List<Optional<Duration>> lags(Connection connection) throws SQLException {
    try {
      return lags(connection, "SHOW REPLICA STATUS");
    } catch (SQLException e) {
      if (e.getErrorCode() != MysqlErrorNumbers.ER_PARSE_ERROR) {
        throw e;
      }
      // Before 8.0.22.
      return lags(connection, "SHOW SLAVE STATUS");
    }
  }

  private static List<Optional<Duration>> lags(Connection connection, String query)
      throws SQLException {
    return CatalogQuery.list(
        connection,
        query,
        row -> {
          int column = 1;
          while (!row.getMetaData().getColumnLabel(column).startsWith("Seconds_Behind_")) {
            column++;
          }
          return Optional.ofNullable(row.getObject(column, Long.class)).map(Duration::ofSeconds);
        });
  }

  private static long sum(Connection connection, String query, int column) throws SQLException {
    return CatalogQuery.list(connection, query, row -> row.getLong(column)).stream()
        .mapToLong(Long::longValue)
        .sum();
  }
}
