package dev.crosscheck.report.database;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.report.History;
import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.Verdict;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Past results in an embedded file, or in the user's MySQL or PostgreSQL. */
public final class HistoryDatabase implements History {
  private final Path home;
  private final boolean onClusterDriver;
  private final Map<ReportSettings.Database, LeasedConnection> sessions = new ConcurrentHashMap<>();
  private final Set<ReportSettings.Database> verified = ConcurrentHashMap.newKeySet();

  /**
   * Touches no file and loads no driver until it is used.
   *
   * @param home the folder of the embedded file
   * @param onClusterDriver whether this process's disk ends with it, and the embedded file too
   */
  public HistoryDatabase(Path home, boolean onClusterDriver) {
    this.home = home;
    this.onClusterDriver = onClusterDriver;
  }

  @Override
  public Optional<Verdict> verdictBefore(
      ReportSettings.Database database, String name, Instant time) {
    return read(database, rows -> rows.verdictBefore(name, time), Optional.empty());
  }

  @Override
  public List<Outcome> since(ReportSettings.Database database, Instant time) {
    try {
      return read(database, rows -> rows.since(time), List.of());
    } finally {
      release();
    }
  }

  synchronized void verify(ReportSettings.Database database) {
    if (!verified.contains(database)) {
      write(database, HistoryRows::tryWriting);
      verified.add(database);
      // A scan follows, and other processes may be waiting for the embedded file.
      session(database).release();
    }
  }

  void save(ReportSettings.Database database, Outcome outcome) {
    write(database, rows -> rows.save(outcome));
  }

  /** Closes the open connections; any later use opens another. */
  void release() {
    sessions.values().forEach(LeasedConnection::release);
  }

  /** Reading creates nothing, so a mistyped address or a read-only account does no harm. */
  private <T> T read(ReportSettings.Database database, Query<T> query, T whenAbsent) {
    LeasedConnection session = session(database);
    if (session.address().isAbsentFile()) {
      return whenAbsent;
    }
    return session.use(
        connection -> {
          HistoryRows rows = new HistoryRows(connection);
          HistoryRows.Shape shape = rows.shape();
          if (shape == HistoryRows.Shape.OUTDATED) {
            Migrations.apply(session.address());
          }
          return shape == HistoryRows.Shape.ABSENT ? whenAbsent : query.run(rows);
        });
  }

  private void write(ReportSettings.Database database, Change change) {
    LeasedConnection session = session(database);
    session.use(
        connection -> {
          HistoryRows rows = new HistoryRows(connection);
          // Flyway is slow to load, so it runs only when there is something to migrate.
          if (rows.shape() != HistoryRows.Shape.CURRENT) {
            Migrations.apply(session.address());
          }
          change.apply(rows);
          return true;
        });
  }

  private LeasedConnection session(ReportSettings.Database database) {
    return sessions.computeIfAbsent(database, unused -> new LeasedConnection(address(database)));
  }

  private Address address(ReportSettings.Database database) {
    if (database.url() != null) {
      return ServerUrl.parse(database.url(), database.username(), database.password());
    }
    if (onClusterDriver) {
      throw new CheckException(
          "report.database.url is not set, and an embedded history on a cluster's driver would be"
              + " lost with it; set that or CROSSCHECK_DATABASE_URL to a MySQL or PostgreSQL"
              + " database");
    }
    return Address.embedded(home);
  }

  private interface Query<T> {
    T run(HistoryRows rows) throws SQLException;
  }

  private interface Change {
    void apply(HistoryRows rows) throws SQLException;
  }
}
