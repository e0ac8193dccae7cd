package dev.crosscheck.application.read;

import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.translate.RowLayout;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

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

  /** The same for a change log, where only each key's newest version counts. Holds every key. */
  static NewestRows findAmongVersions(Scan scan, RowLayout layout, List<Value> floor, int rows) {
    record Version(List<Value> version, boolean live, List<Value> order) {}
    Map<List<Value>, Version> latest = new HashMap<>();
    forEachRow(
        scan,
        cursor -> {
          List<Value> order = layout.storedOrder(cursor);
          if (ValueOrder.compare(order, floor) >= 0) {
            latest.merge(
                layout.storedKey(cursor),
                new Version(layout.storedVersion(cursor), layout.isLive(cursor), order),
                (a, b) -> ValueOrder.compare(a.version(), b.version()) >= 0 ? a : b);
          }
        });
    TreeSet<List<Value>> newest = new TreeSet<>(ValueOrder::compare);
    for (Version row : latest.values()) {
      if (row.live() && isAmong(newest, row.order(), rows)) {
        keep(newest, row.order(), rows);
      }
    }
    return oldestOf(newest, rows);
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
