package dev.crosscheck.benchmark;

import static dev.crosscheck.benchmark.store.DatabaseKind.MONGODB;
import static dev.crosscheck.benchmark.store.DatabaseKind.MYSQL;
import static dev.crosscheck.benchmark.store.DatabaseKind.POSTGRESQL;

import dev.crosscheck.benchmark.data.Copy;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.benchmark.data.Orders;
import dev.crosscheck.benchmark.data.Scan;
import dev.crosscheck.benchmark.data.Shapes;
import dev.crosscheck.benchmark.store.DataSet;
import dev.crosscheck.benchmark.store.DatabaseKind;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;

/** One row of the results. */
record Case(String name, Work work, Feature feature, Yardstick yardstick) {
  private static final long MOST_LIBRARY_ROWS = 10_000_000;

  /** What both sides are asked to check. */
  record Work(DataSet data, Copy copy, Scan scan) {}

  enum Yardstick {
    BASELINE,
    /** Crosscheck's own time on the reference case. */
    REFERENCE
  }

  /** Every case, the reference first. */
  static List<Case> all(Path folder, double scale) {
    var sets = new DataSets(folder, scale);
    DataSet orders = sets.of(MYSQL, Orders::table, 5_000_000);
    DataSet fewerOrders = sets.of(MYSQL, Orders::table, 2_000_000);
    DataSet fleet = DataSet.in(folder, MYSQL, Shapes.fleet(sets.scaled(300)));
    var reference = new Work(orders, Copy.PLAIN, Scan.FULL);
    return List.of(
        new Case("reference", reference, Feature.NONE, Yardstick.BASELINE),
        plain("small", sets.of(MYSQL, Orders::table, 10_000)),
        paired("upserts", orders, Copy.UPSERTED, Scan.FULL),
        alone("wrong-column", orders, Copy.WRONG_COLUMN, Scan.FULL),
        alone("wrong-column-waiting", orders, Copy.WRONG_COLUMN, Scan.FULL).with(Feature.WAIT),
        paired("keybased", orders, Copy.PLAIN, Scan.SCATTERED_KEYS),
        alone("many-keys", orders, Copy.PLAIN, Scan.MANY_KEYS),
        paired("limit", orders, Copy.PLAIN, Scan.NEWEST),
        paired("incremental", orders, Copy.PLAIN, Scan.CHANGED),
        alone("keyless", orders, Copy.PLAIN, Scan.FULL).with(Feature.KEYLESS),
        alone("spark-sql", orders, Copy.PLAIN, Scan.FULL).with(Feature.SPARK_SQL),
        paired("mysql-mysql", orders, Copy.DATABASE, Scan.FULL),
        plain("postgresql", sets.of(POSTGRESQL, Orders::table, 2_000_000)),
        plain("mongodb", sets.of(MONGODB, Shapes::documents, 1_000_000)),
        plain("fleet", fleet),
        plain("fleet-reports", fleet).with(Feature.REPORTS),
        plain("wide", sets.of(MYSQL, Shapes::wide, 200_000)),
        plain("text-keys", sets.of(MYSQL, Shapes::textKeys, 2_000_000)),
        plain("composite-keys", sets.of(MYSQL, Shapes::compositeKeys, 2_000_000)),
        plain("skew", sets.of(MYSQL, Shapes::skewed, 2_000_000)),
        plain("large-values", sets.of(MYSQL, Shapes::largeValues, 40_000)),
        paired("hashed", fewerOrders, Copy.HASHED, Scan.FULL),
        paired("change-log", fewerOrders, Copy.CHANGE_LOG, Scan.FULL),
        alone("delete-keys", orders, Copy.DELETE_KEYS, Scan.FULL),
        alone("ten-times", sets.of(MYSQL, Orders::table, 50_000_000), Copy.PLAIN, Scan.FULL));
  }

  /** The in-memory engine runs no Spark SQL, has no reporters, and holds a pass in its heap. */
  boolean runsVia(Via via) {
    long rows = work.data().tables().get(0).range().size();
    return via != Via.LIBRARY
        || (feature != Feature.SPARK_SQL
            && feature != Feature.REPORTS
            && rows <= MOST_LIBRARY_ROWS);
  }

  private Case with(Feature other) {
    return new Case(name, work, other, yardstick);
  }

  private static Case plain(String name, DataSet data) {
    return paired(name, data, Copy.PLAIN, Scan.FULL);
  }

  private static Case paired(String name, DataSet data, Copy copy, Scan scan) {
    return new Case(name, new Work(data, copy, scan), Feature.NONE, Yardstick.BASELINE);
  }

  private static Case alone(String name, DataSet data, Copy copy, Scan scan) {
    return new Case(name, new Work(data, copy, scan), Feature.NONE, Yardstick.REFERENCE);
  }

  private record DataSets(Path folder, double scale) {
    DataSet of(DatabaseKind kind, LongFunction<GeneratedTable> shape, long rows) {
      return DataSet.in(folder, kind, List.of(shape.apply(scaled(rows))));
    }

    long scaled(long count) {
      return Math.max(2, Math.round(count * scale));
    }
  }
}
