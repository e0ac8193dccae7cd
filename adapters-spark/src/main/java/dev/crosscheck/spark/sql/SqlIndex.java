package dev.crosscheck.spark.sql;

import java.io.Serializable;
import java.util.List;

/**
 * An index on plain columns that covers every row.
 *
 * @param unique whether no two rows have the same values, apart from NULL
 * @param sortedColumns how many of the leading columns it holds whole and in the order of ORDER BY
 */
public record SqlIndex(String name, List<String> columns, boolean unique, int sortedColumns)
    implements Serializable {
  public SqlIndex {
    columns = List.copyOf(columns);
  }
}
