package dev.crosscheck.spark.sql;

import dev.crosscheck.application.table.Selection;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * As much of a {@link Selection.From} as the server can apply without losing a selected row.
 *
 * @param exact whether that is all of it
 */
record LowerBound(String firstColumn, Sql condition, boolean exact) {
  static Optional<LowerBound> of(Selection selection, Queries queries) {
    if (!(selection instanceof Selection.From from)) {
      return Optional.empty();
    }
    List<SqlColumn> columns = from.columns().stream().map(queries.relation()::column).toList();
    List<Value> values = new ArrayList<>();
    for (SqlColumn column : columns) {
      Value wanted = from.values().get(values.size());
      Value value = roundedDown(wanted, column.type());
      if (!column.hasOrder(Order.BY_VALUE)
          || value instanceof Value.OffCalendar
          || !queries.canHold(column, value)) {
        break;
      }
      values.add(value);
      if (!value.equals(wanted)) {
        break;
      }
    }
    if (values.isEmpty()) {
      return Optional.empty();
    }
    Sql condition = queries.compare(columns, ">=", values);
    return Optional.of(
        new LowerBound(from.columns().get(0), condition, values.equals(from.values())));
  }

  private static Value roundedDown(Value value, ColumnType type) {
    if (!(value instanceof Value.Timestamp at)) {
      return value;
    }
    if (type.is(Family.DATE)) {
      return new Value.Date(at.wallClock().toLocalDate().toEpochDay());
    }
    int unit = (int) Math.pow(10, 9 - Math.max(0, Math.min(9, type.scale())));
    return new Value.Timestamp(at.epochSecond(), at.nano() - at.nano() % unit);
  }
}
