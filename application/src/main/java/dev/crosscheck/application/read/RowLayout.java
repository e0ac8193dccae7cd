package dev.crosscheck.application.read;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.plan.SideColumn;
import dev.crosscheck.domain.plan.SidePlan;
import dev.crosscheck.domain.plan.Tombstone;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which columns one side's table is asked for, and where each is in the rows that it gives. */
final class RowLayout implements Serializable {
  private static final long serialVersionUID = 1;

  final Role role;
  final ComparisonPlan plan;
  final Read read;
  final int[] key;
  final int[] values;
  final int[] version;
  final int[] order;
  private final int tombstone;
  private final SqlCompiler.@Nullable Expression where;
  private final int[] whereInputs;

  /**
   * Lays a row out.
   *
   * @param where the side's condition, where the table does not evaluate it itself
   */
  RowLayout(
      Role role,
      ComparisonPlan plan,
      List<ColumnPair> orderColumns,
      SqlCompiler.@Nullable Expression where) {
    this.role = role;
    this.plan = plan;
    this.where = where;
    SidePlan side = plan.side(role);
    List<ColumnPath> columns = new ArrayList<>();
    key = place(plan.key().stream().map(pair -> pair.on(role).path()), columns);
    values = place(plan.values().stream().map(pair -> pair.on(role).path()), columns);
    order = place(orderColumns.stream().map(pair -> pair.on(role).path()), columns);
    version = place(side.version().stream().map(SideColumn::path), columns);
    Tombstone marker = side.tombstone();
    tombstone = marker == null ? -1 : place(Stream.of(marker.column().path()), columns)[0];
    List<Column> inputs = where == null ? List.of() : where.inputs();
    whereInputs = place(inputs.stream().map(input -> ColumnPath.of(input.name())), columns);
    String ownWhere = where == null ? side.where() : null;
    read =
        new Read(
            columns,
            plan.key().stream().map(pair -> pair.on(role).name()).toList(),
            side.splitColumn(),
            ownWhere,
            ownWhere != null && version.length > 0);
  }

  /** Whether the row is neither a tombstone nor left out by {@code where}. */
  boolean isLive(RowCursor row) {
    Tombstone marker = plan.side(role).tombstone();
    if (row.rejected() || (marker != null && marker.marks(row.get(tombstone)))) {
      return false;
    }
    return where == null
        || (where.evaluate(valuesAt(whereInputs, row)) instanceof Value.Bool passes
            && passes.value());
  }

  static List<Value> valuesAt(int[] places, RowCursor row) {
    Value[] values = new Value[places.length];
    for (int i = 0; i < places.length; i++) {
      values[i] = row.get(places[i]);
    }
    return Arrays.asList(values);
  }

  private static int[] place(Stream<ColumnPath> wanted, List<ColumnPath> columns) {
    List<ColumnPath> paths = wanted.toList();
    for (ColumnPath path : paths) {
      if (!columns.contains(path)) {
        columns.add(path);
      }
    }
    return paths.stream().mapToInt(columns::indexOf).toArray();
  }
}
