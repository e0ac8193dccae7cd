package dev.crosscheck.spark.sql;

import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.error.CheckException;
import java.io.Serializable;
import java.util.List;

/**
 * A table or view, as its server describes it.
 *
 * @param sql its quoted, qualified name
 * @param indexes the primary key first
 * @param view whether indexes that it does not list may lie beneath it
 */
public record Relation(
    String sql,
    List<SqlColumn> columns,
    List<SqlIndex> indexes,
    boolean view,
    TableSize size,
    RowLimit rowLimit)
    implements Serializable {
  private static final long USUAL_ROW_BYTES = 256;

  public Relation {
    columns = List.copyOf(columns);
    indexes = List.copyOf(indexes);
  }

  /** The size of a table with so many rows (-1 if unknown) in so many bytes (0 if unknown). */
  public static TableSize size(long rows, long bytes) {
    return new TableSize(rows, rows > 0 && bytes > 0 ? bytes / rows + 1 : USUAL_ROW_BYTES);
  }

  SqlColumn column(String name) {
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new CheckException(sql + " has no column '" + name + "'"));
  }

  boolean identifiesRows(SqlIndex index) {
    return index.unique() && index.columns().stream().noneMatch(name -> column(name).nullable());
  }
}
