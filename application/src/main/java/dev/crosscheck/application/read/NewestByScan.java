package dev.crosscheck.application.read;

import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.translate.RowLayout;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import dev.crosscheck.domain.verdict.VersionOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds where a table's newest rows begin by reading their ordering columns in this process. */
public final class NewestByScan {
  private NewestByScan() {}

  /** Takes the way to a row's ordering values, and which rows count. */
  public static NewestRows find(
      Scan scan, Function<RowCursor, List<Value>> order, Predicate<RowCursor> counts, int rows) {
    TreeSet<List<Value>> newest = new TreeSet<>(ValueOrder::compare);
    forEachRow(
        scan,
        cursor -> {
          List<Value> values = order.apply(cursor);
          if (isAmong(newest, values, rows) && counts.test(cursor)) {
            keep(newest, values, rows);
          }
        });
    return oldestOf(newest, rows);
  }

  /**
   * The same for a change log, where only each key's newest version counts. Holds every key that
   * has a version at or above the floor.
   *
   * @param everyRow also has those keys' other versions; null where their order cannot differ
   */
  static NewestRows findAmongVersions(
      Scan scan, @Nullable Scan everyRow, RowLayout layout, List<Value> floor, int rows) {
    Map<List<Value>, Version> latest = new HashMap<>();
    forEachRow(
        scan,
        cursor -> {
          if (ValueOrder.compare(layout.storedOrder(cursor), floor) >= 0) {
            latest.merge(layout.storedKey(cursor), Version.of(cursor, layout), Version::newer);
          }
        });
    if (everyRow != null) {
      forEachRow(
          everyRow,
          cursor ->
              latest.computeIfPresent(
                  layout.storedKey(cursor),
                  (key, known) -> known.newer(Version.of(cursor, layout))));
    }
    TreeSet<List<Value>> newest = new TreeSet<>(ValueOrder::compare);
    for (Version row : latest.values()) {
      if (row.live()
          && ValueOrder.compare(row.order(), floor) >= 0
          && isAmong(newest, row.order(), rows)) {
        keep(newest, row.order(), rows);
      }
    }
    return oldestOf(newest, rows);
  }

  private record Version(List<Value> version, boolean live, List<Value> order) {
    static Version of(RowCursor row, RowLayout layout) {
      return new Version(layout.storedVersion(row), layout.isLive(row), layout.storedOrder(row));
    }

    Version newer(Version other) {
      return VersionOrder.compare(version, other.version) >= 0 ? this : other;
    }
  }

  // Later splits tend to hold newer rows, which then keep the others out.
  private static void forEachRow(Scan scan, Consumer<RowCursor> action) {
    for (int i = scan.splits().size() - 1; i >= 0; i--) {
      try (RowCursor cursor = scan.splits().get(i).open()) {
        while (cursor.next()) {
          action.accept(cursor);
        }
      }
    }
  }

  private static boolean isAmong(NavigableSet<List<Value>> newest, List<Value> order, int rows) {
    return order.get(0) != Value.NULL
        && (newest.size() < rows || ValueOrder.compare(order, newest.first()) > 0);
  }

  private static void keep(NavigableSet<List<Value>> newest, List<Value> order, int rows) {
    newest.add(order);
    if (newest.size() > rows) {
      newest.pollFirst();
    }
  }

  private static NewestRows oldestOf(NavigableSet<List<Value>> newest, int rows) {
    return newest.size() < rows ? new NewestRows.All() : new NewestRows.From(newest.first());
  }
}
