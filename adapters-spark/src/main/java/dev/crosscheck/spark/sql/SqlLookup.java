package dev.crosscheck.spark.sql;

import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows by key, in one statement for each batch of keys.
 *
 * @param index null on a view
 * @param searched those of the key's columns that the index serves, in its order
 * @param places where each of them is in a key
 */
record SqlLookup(
    Queries queries,
    Projection projection,
    @Nullable SqlIndex index,
    List<SqlColumn> searched,
    List<Integer> places)
    implements KeyLookup {
  // Oracle allows no longer IN list.
  private static final int MOST_KEYS = 1000;
  // The server tests each row that it finds against the alternatives, one by one.
  private static final int MOST_COMPOSITE_VALUES = 500;
  private static final long MOST_BYTES = 8 << 20;
  private static final int SHORTEST_RUN = 8;

  /** Empty unless the columns that can be searched lead to few rows each. */
  static Optional<KeyLookup> through(
      @Nullable SqlIndex index, List<String> indexed, Read read, Queries queries) {
    List<SqlColumn> searched =
        indexed.stream()
            .takeWhile(read.key()::contains)
            .map(queries.relation()::column)
            .takeWhile(column -> column.search().findable())
            .toList();
    boolean unique = index != null && index.unique() && searched.size() == indexed.size();
    if (searched.isEmpty() || (searched.size() < read.key().size() && !unique)) {
      return Optional.empty();
    }
    List<Integer> places =
        searched.stream().map(column -> read.key().indexOf(column.name())).toList();
    return Optional.of(
        new SqlLookup(queries, Projection.of(read, queries), index, searched, places));
  }

  @Override
  public int connections() {
    return queries.database().connections();
  }

  @Override
  public int batchSize() {
    long keys = searched.size() == 1 ? MOST_KEYS : MOST_COMPOSITE_VALUES / searched.size();
    keys = Math.min(keys, MOST_BYTES / queries.relation().size().bytesPerRow());
    Long rate = queries.database().throttle().maxRowsPerSecond();
    return (int) Math.max(1, rate == null ? keys : Math.min(keys, rate / connections()));
  }

  @Override
  public KeyLookup.Session open() {
    var session = queries.shortSession(connections());
    return new KeyLookup.Session() {
      @Override
      public RowCursor find(List<List<Value>> keys) {
        List<List<Value>> possible = keys.stream().filter(SqlLookup.this::isPossible).toList();
        Sql condition = possible.isEmpty() ? Sql.NEVER : matching(possible, 0);
        Steps steps = Steps.once(projection.select(queries, index, List.of(condition)), true);
        return new StatementCursor(session, false, steps, projection);
      }

      @Override
      public void close() {
        session.close();
      }
    };
  }

  private boolean isPossible(List<Value> key) {
    for (int i = 0; i < searched.size(); i++) {
      Value value = key.get(places.get(i));
      if (value == Value.NULL
          ? !searched.get(i).nullable()
          : !queries.canHold(searched.get(i), value)) {
        return false;
      }
    }
    return true;
  }

  /** Keys that share a leading value share its condition. */
  private Sql matching(List<List<Value>> keys, int depth) {
    SqlColumn column = searched.get(depth);
    Map<Value, List<List<Value>>> groups = new TreeMap<>(ValueOrder::compare);
    for (List<Value> key : keys) {
      groups.computeIfAbsent(key.get(places.get(depth)), value -> new ArrayList<>()).add(key);
    }
    if (depth == searched.size() - 1) {
      return oneOf(column, List.copyOf(groups.keySet()));
    }
    List<Sql> alternatives = new ArrayList<>();
    groups.forEach(
        (value, group) ->
            alternatives.add(
                Sql.all(List.of(oneOf(column, List.of(value)), matching(group, depth + 1)))));
    return Sql.any(alternatives);
  }

  private Sql oneOf(SqlColumn column, List<Value> ascending) {
    List<Sql> alternatives = new ArrayList<>();
    List<Sql> listed = new ArrayList<>();
    int next = 0;
    while (next < ascending.size()) {
      Value value = ascending.get(next);
      int run = column.type().is(Family.INTEGER) ? consecutive(ascending, next) : 1;
      if (run >= SHORTEST_RUN) {
        Sql last = queries.placeholder(column, ascending.get(next + run - 1));
        Sql ends = Sql.all(List.of(queries.placeholder(column, value), last));
        alternatives.add(ends.between(column.sql() + " BETWEEN ", ""));
      } else if (value == Value.NULL) {
        alternatives.add(Sql.of(column.sql() + " IS NULL"));
      } else {
        listed.add(queries.placeholder(column, value));
      }
      next += run >= SHORTEST_RUN ? run : 1;
    }
    if (listed.size() == 1) {
      alternatives.add(0, listed.get(0).between(column.sql() + " = ", ""));
    } else if (!listed.isEmpty()) {
      alternatives.add(0, Sql.join(", ", listed).between(column.sql() + " IN (", ")"));
    }
    return Sql.any(alternatives);
  }

  private static int consecutive(List<Value> ascending, int from) {
    int run = 1;
    while (from + run < ascending.size()
        && ascending.get(from) instanceof Value.Int first
        && ascending.get(from + run) instanceof Value.Int later
        && later.value() - first.value() == run) {
      run++;
    }
    return run;
  }
}
