package dev.crosscheck.report.database;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.Verdict;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements on the history table, in SQL that all three databases share. */
final class HistoryRows {
  /** Whether the table needs migrating. */
  enum Shape {
    ABSENT,
    OUTDATED,
    CURRENT
  }

  private static final Set<String> NO_SUCH_TABLE = Set.of("42S02", "42S03", "42S04", "42P01");
  private static final Set<String> NO_SUCH_COLUMN = Set.of("42S22", "42703");
  private static final String COLUMNS = String.join(", ", HistoryRow.COLUMNS);

  private final Connection connection;

  HistoryRows(Connection connection) {
    this.connection = connection;
  }

  Shape shape() throws SQLException {
    try (PreparedStatement probe =
        prepare("SELECT " + COLUMNS + ", replaced_verdict FROM crosscheck_history WHERE 1 = 0")) {
      probe.execute();
      return Shape.CURRENT;
    } catch (SQLException e) {
      String state = String.valueOf(e.getSQLState());
      if (NO_SUCH_TABLE.contains(state)) {
        return Shape.ABSENT;
      }
      if (NO_SUCH_COLUMN.contains(state)) {
        return Shape.OUTDATED;
      }
      throw e;
    }
  }

  /** Changes nothing, but fails where a real write would not be allowed. */
  void tryWriting() throws SQLException {
    change(
        "INSERT INTO crosscheck_history ("
            + COLUMNS
            + ") SELECT "
            + COLUMNS
            + " FROM crosscheck_history WHERE 1 = 0");
    change("UPDATE crosscheck_history SET verdict = verdict WHERE 1 = 0");
  }

  void save(Outcome outcome) throws SQLException {
    List<@Nullable Object> values = HistoryRow.values(outcome);
    if (replace(outcome, values)) {
      return;
    }
    try {
      String marks = String.join(", ", Collections.nCopies(values.size(), "?"));
      change(
          "INSERT INTO crosscheck_history (" + COLUMNS + ") VALUES (" + marks + ")",
          values.toArray());
    } catch (SQLException e) {
      // Class 23 is a broken constraint: another writer has just inserted this row.
      if (!String.valueOf(e.getSQLState()).startsWith("23") || !replace(outcome, values)) {
        throw e;
      }
    }
  }

  // replaced_verdict comes first, since MySQL lets an assignment see those before it.
  private boolean replace(Outcome outcome, List<@Nullable Object> values) throws SQLException {
    List<@Nullable Object> parameters = new ArrayList<>();
    parameters.add(HistoryRow.time(outcome.startedAt()));
    parameters.addAll(values);
    parameters.add(outcome.name());
    parameters.add(outcome.runId());
    String sql =
        "UPDATE crosscheck_history SET"
            + " replaced_verdict = CASE WHEN started_at = ? THEN replaced_verdict ELSE verdict END, "
            + String.join(" = ?, ", HistoryRow.COLUMNS)
            + " = ? WHERE name = ? AND run_id = ?";
    return change(sql, parameters.toArray()) > 0;
  }

  /** A rerun may already have replaced the attempt before it, whose verdict its row then keeps. */
  Optional<Verdict> verdictBefore(String name, Instant time) throws SQLException {
    OffsetDateTime at = HistoryRow.time(time);
    String sql =
        "SELECT CASE WHEN started_at = ? THEN replaced_verdict ELSE verdict END"
            + " FROM crosscheck_history WHERE name = ? AND started_at <= ?"
            + " AND (started_at < ? OR replaced_verdict IS NOT NULL) ORDER BY started_at DESC LIMIT 1";
    try (PreparedStatement query = prepare(sql, at, name, at, at);
        ResultSet row = query.executeQuery()) {
      return row.next() ? Optional.of(HistoryRow.verdict(row.getString(1))) : Optional.empty();
    }
  }

  // The join always matches; LEFT only keeps H2 from running the subquery for every row.
  List<Outcome> since(Instant time) throws SQLException {
    String sql =
        "SELECT "
            + COLUMNS
            + " FROM crosscheck_history WHERE started_at >= ?"
            + " UNION ALL SELECT "
            + COLUMNS
            + " FROM"
            + " (SELECT name AS job, MAX(started_at) AS newest FROM crosscheck_history"
            + " GROUP BY name HAVING MAX(started_at) < ?) stopped"
            + " LEFT JOIN crosscheck_history ON name = job AND started_at = newest";
    List<Outcome> outcomes = new ArrayList<>();
    try (PreparedStatement query = prepare(sql, HistoryRow.time(time), HistoryRow.time(time));
        ResultSet row = query.executeQuery()) {
      while (row.next()) {
        outcomes.add(HistoryRow.read(row));
      }
    }
    outcomes.sort(Comparator.comparing(Outcome::startedAt));
    return outcomes;
  }

  private int change(String sql, @Nullable Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters)) {
      return statement.executeUpdate();
    }
  }

  private PreparedStatement prepare(String sql, @Nullable Object... parameters)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int index = 0; index < parameters.length; index++) {
      statement.setObject(index + 1, parameters[index]);
    }
    return statement;
  }
}
