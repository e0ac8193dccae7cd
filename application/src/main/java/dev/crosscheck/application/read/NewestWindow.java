package dev.crosscheck.application.read;

import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.application.translate.RowLayout;
import dev.crosscheck.domain.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the window of a side's newest live rows, reading as little as its table allows. */
record NewestWindow(Table table, RowLayout layout) {
  // A table that is mostly tombstones is checked whole rather than held in memory.
  private static final int MOST_CANDIDATES = 2_000_000;

  /** Empty if the side has fewer rows. */
  Optional<Window> of(int rows) {
    return find(rows) instanceof NewestRows.From from
        ? Optional.of(new Window(layout.plan().order(), from.oldest(), true))
        : Optional.empty();
  }

  private NewestRows find(int rows) {
    boolean versioned = layout.isVersioned();
    if (!versioned && layout.plan().side(layout.role()).tombstones().isEmpty()) {
      return stored(rows, layout::isLive);
    }
    // The table counts dead rows too, so its newest may hold too few live ones.
    for (long candidates = rows + rows / 4L;
        ;
        candidates = Math.min(MOST_CANDIDATES, 4 * candidates)) {
      List<Value> floor =
          stored((int) candidates, row -> true) instanceof NewestRows.From from
              ? from.oldest()
              : List.of();
      Scan scan =
          table.scan(
              layout.read(),
              floor.isEmpty()
                  ? new Selection.All()
                  : new Selection.From(columns().subList(0, 1), floor.subList(0, 1)));
      NewestRows live =
          versioned
              ? NewestByScan.findAmongVersions(scan, otherVersions(floor), layout, floor, rows)
              : NewestByScan.find(scan, layout::storedOrder, layout::isLive, rows);
      if (live instanceof NewestRows.From || floor.isEmpty() || candidates == MOST_CANDIDATES) {
        return live;
      }
    }
  }

  // A key's newest version may lie below the floor, unless the key alone gives the order.
  private @Nullable Scan otherVersions(List<Value> floor) {
    return floor.isEmpty() || layout.plan().isOrderedByKey()
        ? null
        : table.scan(layout.read(), new Selection.All());
  }

  private NewestRows stored(int rows, Predicate<RowCursor> counts) {
    return table
        .newest(layout.read(), columns(), rows)
        .orElseGet(
            () ->
                NewestByScan.find(
                    table.scan(layout.read(), new Selection.All()),
                    layout::storedOrder,
                    counts,
                    rows));
  }

  private List<String> columns() {
    return layout.plan().order().stream().map(pair -> pair.on(layout.role()).name()).toList();
  }
}
