package dev.crosscheck.application.table;

import java.util.List;

/**
 * A planned reading of a table.
 *
 * @param splits may all be read at once, so a server's table has no more than it allows connections
 * @param exact whether the splits hold only the selected rows
 * @param connections how many the splits use when read at once; 0 where there is no server
 */
public record Scan(List<Split> splits, boolean exact, int connections) {
  public Scan {
    splits = List.copyOf(splits);
  }
}
