package dev.crosscheck.application.translate;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.plan.SideColumn;
import dev.crosscheck.domain.plan.SidePlan;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Restriction;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which columns one side's table is asked for, and where each is in the rows that it gives. */
public final class RowLayout implements Serializable {
  private static final long serialVersionUID = 1;

  private final Role role;
  private final ComparisonPlan plan;
  private final Read read;
  final int[] key;
  final int[] values;
  final int[] version;
  private final int[] order;
  private final int[] tombstones;
  private final SqlCompiler.@Nullable Expression where;
  private final int[] whereInputs;

  /**
   * Lays a row out.
   *
   * @param where the side's condition, where the table does not evaluate it itself
   */
  public RowLayout(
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
    tombstones = place(side.tombstones().stream().map(marker -> marker.column().path()), columns);
    List<Column> inputs = where == null ? List.of() : where.inputs();
    whereInputs = place(inputs.stream().map(input -> ColumnPath.of(input.name())), columns);
    String ownWhere = where == null ? side.where() : null;
    read =
        new Read(
            columns,
            plan.key().stream().map(pair -> pair.on(role).name()).toList(),
            side.splitColumn(),
            ownWhere,
            ownWhere != null && version.length > 0,
            where == null
                ? List.of()
                : where.restrictions().stream().filter(this::mayRunFirst).toList());
  }

  public Role role() {
    return role;
  }

  public ComparisonPlan plan() {
    return plan;
  }

  public Read read() {
    return read;
  }

  /** Whether a key may have several versions, of which only the newest counts. */
  public boolean isVersioned() {
    return version.length > 0;
  }

  public List<Value> storedKey(RowCursor row) {
    return row.valuesAt(key);
  }

  public List<Value> storedVersion(RowCursor row) {
    return row.valuesAt(version);
  }

  public List<Value> storedOrder(RowCursor row) {
    return row.valuesAt(order);
  }

  /** The value in one of the ordering columns, as it is stored. */
  public Value storedOrder(RowCursor row, int column) {
    return row.get(order[column]);
  }

  /** Whether the row is neither a tombstone nor left out by {@code where}. */
  public boolean isLive(RowCursor row) {
    if (row.rejected()) {
      return false;
    }
    for (int i = 0; i < tombstones.length; i++) {
      if (plan.side(role).tombstones().get(i).marks(row.get(tombstones[i]))) {
        return false;
      }
    }
    return where == null
        || (where.evaluate(row.valuesAt(whereInputs)) instanceof Value.Bool passes
            && passes.value());
  }

  // Leaving out a key's newest version would bring an older one back to life.
  private boolean mayRunFirst(Restriction restriction) {
    return !isVersioned()
        || plan.key().stream()
            .anyMatch(
                pair ->
                    pair.on(role).name().equals(restriction.column()) && pair.isSearchable(role));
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
