package dev.crosscheck.spark.sql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Writes the statements on one table. */
record Queries(Database database, Relation relation) implements Serializable {
  /** Starts each statement that reads rows, so that a DBA and the throttle can tell it for ours. */
  static final String SELECT = "SELECT /* crosscheck */ ";

  /** A session for short statements, one of so many at once. It connects only when it is used. */
  Session shortSession(int peers) {
    return Session.forRows(database, peers, relation.size(), database.throttle().timeout());
  }

  /** A session for statements that read a whole table. */
  Session longSession(int peers) {
    Duration timeout = requireNonNullElse(database.throttle().statementTimeout(), Duration.ZERO);
    return Session.forRows(database, peers, relation.size(), timeout);
  }

  Sql select(List<SqlColumn> columns, @Nullable SqlIndex index, List<Sql> conditions) {
    String start =
        SELECT
            + columns.stream().map(SqlColumn::fetch).collect(joining(", "))
            + " FROM "
            + relation.sql()
            + (index == null ? "" : database.dialect().indexHint(index.name()));
    return conditions.isEmpty()
        ? Sql.of(start)
        : Sql.all(conditions).between(start + " WHERE ", "");
  }

  static String orderBy(List<SqlColumn> columns, String direction) {
    return columns.stream()
        .map(column -> column.sql() + direction)
        .collect(joining(", ", " ORDER BY ", ""));
  }

  String limit(long skipped, long rows) {
    return relation.rowLimit().clause(skipped, rows);
  }

  boolean canHold(SqlColumn column, Value value) {
    return value != Value.NULL && database.dialect().parameter(column, value) != null;
  }

  Sql placeholder(SqlColumn column, Value value) {
    Serializable parameter = database.dialect().parameter(column, value);
    if (parameter == null) {
      throw new CheckException(
          database.label()
              + ": column '"
              + column.name()
              + "' gave a value that does not fit its type; if the table was altered meanwhile,"
              + " run the check again");
    }
    return new Sql(column.search().placeholder(), List.of(parameter));
  }

  /**
   * Compares the leading columns in turn with as many values.
   *
   * @param operator {@code >}, {@code >=} or {@code <=}
   */
  Sql compare(List<SqlColumn> columns, String operator, List<Value> values) {
    int last = values.size() - 1;
    if (last == 0) {
      return compare(columns.get(0), operator, values.get(0));
    }
    if (database.dialect().seeksByRowComparison()) {
      String names =
          columns.stream().limit(values.size()).map(SqlColumn::sql).collect(joining(", "));
      List<Sql> bound =
          IntStream.rangeClosed(0, last)
              .mapToObj(i -> placeholder(columns.get(i), values.get(i)))
              .toList();
      return Sql.join(", ", bound).between("(" + names + ") " + operator + " (", ")");
    }
    String strict = operator.substring(0, 1);
    List<Sql> alternatives = new ArrayList<>();
    List<Sql> equal = new ArrayList<>();
    for (int i = 0; i <= last; i++) {
      List<Sql> alternative = new ArrayList<>(equal);
      alternative.add(compare(columns.get(i), i == last ? operator : strict, values.get(i)));
      alternatives.add(Sql.all(alternative));
      equal.add(compare(columns.get(i), "=", values.get(i)));
    }
    // The first condition is implied, but some planners find a range only in that.
    return Sql.all(
        List.of(compare(columns.get(0), strict + "=", values.get(0)), Sql.any(alternatives)));
  }

  private Sql compare(SqlColumn column, String operator, Value value) {
    int lastPosition = column.search().lastPosition();
    if (lastPosition == 0 || !(value instanceof Value.Int position)) {
      return placeholder(column, value).between(column.sql() + " " + operator + " ", "");
    }
    // An index on an ENUM serves lists of positions, but no inequality.
    String positions =
        LongStream.rangeClosed(0, Math.max(lastPosition, position.value()))
            .filter(
                p ->
                    operator.contains(
                        p == position.value() ? "=" : p < position.value() ? "<" : ">"))
            .mapToObj(Long::toString)
            .collect(joining(", "));
    // A list of one would become an equality, for which the server reads all rows of that label.
    String list = positions.contains(",") ? positions : positions + ", " + positions;
    return positions.isEmpty() ? Sql.NEVER : Sql.of(column.sql() + " IN (" + list + ")");
  }
}
