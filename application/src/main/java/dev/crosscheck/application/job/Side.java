package dev.crosscheck.application.job;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.job.SideSettings;
import java.util.List;
import java.util.function.Supplier;

/**
 * A job's source or target.
 *
 * @param label such as {@code mysql shop.orders}
 * @param shards each opens a table; their rows together are the side, and usually there is one
 */
public record Side(String label, List<Supplier<Table>> shards, SideSettings settings) {
  public Side {
    shards = List.copyOf(shards);
  }

  public static Side of(Table table, SideSettings settings) {
    return new Side(table.schema().label(), List.of(() -> table), settings);
  }
}
