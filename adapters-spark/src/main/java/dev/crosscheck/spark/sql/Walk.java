package dev.crosscheck.spark.sql;

import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An order in which the server can share out a table's rows as ranges. A position in it is a list
 * of values for its leading columns; the empty list stands for an open end.
 *
 * @param index null on a view, or where no index gives this order
 * @param columns only the first may hold NULL, and such rows lie in no range
 * @param resumable whether each row has a position of its own, after which reading can go on
 * @param start conditions that leave out the walk's beginning
 */
record Walk(
    Queries queries,
    @Nullable SqlIndex index,
    List<SqlColumn> columns,
    boolean resumable,
    List<Sql> start)
    implements Serializable {
  static final List<Value> OPEN = List.of();

  static Optional<Walk> along(SqlIndex index, Queries queries) {
    List<SqlColumn> columns = new ArrayList<>();
    for (String name : index.columns().subList(0, index.sortedColumns())) {
      SqlColumn column = queries.relation().column(name).ranged();
      if (!column.hasOrder(Order.COMPARED) || (column.nullable() && !columns.isEmpty())) {
        break;
      }
      columns.add(column);
    }
    boolean resumable =
        queries.relation().identifiesRows(index)
            && columns.size() == index.columns().size()
            && columns.stream().allMatch(column -> column.hasOrder(Order.SORTED));
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(new Walk(queries, index, columns, resumable, List.of()));
  }

  static Optional<Walk> by(String column, Queries queries) {
    return Optional.of(queries.relation().column(column).ranged())
        .filter(ranged -> ranged.hasOrder(Order.COMPARED))
        .map(ranged -> new Walk(queries, null, List.of(ranged), false, List.of()));
  }

  SqlColumn leader() {
    return columns.get(0);
  }

  Walk startingAt(Sql condition) {
    return new Walk(queries, index, columns, resumable, List.of(condition));
  }

  /** Whether some rows lie in no range, and must be read by {@link #nulls}. */
  boolean leavesOutNulls() {
    return leader().nullable() && start.isEmpty();
  }

  List<Sql> nulls() {
    return List.of(Sql.of(leader().sql() + " IS NULL"));
  }

  List<Sql> range(List<Value> after, List<Value> upTo) {
    List<Sql> conditions = new ArrayList<>(start);
    if (!after.isEmpty()) {
      conditions.add(queries.compare(columns, ">", after));
    } else if (leavesOutNulls()) {
      conditions.add(Sql.of(leader().sql() + " IS NOT NULL"));
    }
    if (!upTo.isEmpty()) {
      conditions.add(queries.compare(columns, "<=", upTo));
    }
    return conditions;
  }

  String orderBy() {
    return Queries.orderBy(columns, "");
  }

  /** Asks for the position that lies so many rows into a range. */
  Sql positionAhead(List<Value> after, List<Value> upTo, long rows) {
    return queries
        .select(columns, index, range(after, upTo))
        .then(orderBy() + queries.limit(rows - 1, 1));
  }
}
