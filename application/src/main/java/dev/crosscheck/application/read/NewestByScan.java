package dev.crosscheck.application.read;

import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds where a table's newest rows begin by reading their ordering columns in this process. */
final class NewestByScan {
  private NewestByScan() {}

  /** Takes the places of the ordering columns among those that the scan reads. */
  static NewestRows find(Scan scan, int[] order, Predicate<RowCursor> counts, int rows) {
    // A set, so that the versions of one key count once.
    TreeSet<List<Value>> newest = new TreeSet<>(ValueOrder::compare);
    // Later splits tend to hold newer rows, which then keep the others out.
    for (int i = scan.splits().size() - 1; i >= 0; i--) {
      try (RowCursor cursor = scan.splits().get(i).open()) {
        while (cursor.next()) {
          List<Value> values = RowLayout.valuesAt(order, cursor);
          boolean newer = newest.size() < rows || ValueOrder.compare(values, newest.first()) > 0;
          if (newer && values.get(0) != Value.NULL && counts.test(cursor)) {
            newest.add(values);
            if (newest.size() > rows) {
              newest.pollFirst();
            }
          }
        }
      }
    }
    return newest.size() < rows ? new NewestRows.All() : new NewestRows.From(newest.first());
  }
}
