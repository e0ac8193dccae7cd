package dev.crosscheck.spark.sql;

import dev.crosscheck.application.table.Read;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a statement fetches, and which rows it keeps.
 *
 * @param columns those that were asked for come first
 * @param filters conditions that an index is not expected to serve
 * @param passedColumn which column tells whether the row passed {@code where}; -1 if none does
 */
record Projection(List<SqlColumn> columns, List<Sql> filters, int passedColumn)
    implements Serializable {
  Projection {
    columns = List.copyOf(columns);
    filters = List.copyOf(filters);
  }

  static Projection of(Read read, Queries queries) {
    List<SqlColumn> columns = new ArrayList<>();
    read.columns().forEach(path -> columns.add(queries.relation().column(path.column())));
    if (columns.isEmpty()) {
      columns.add(SqlColumn.number("1"));
    }
    if (read.where() == null) {
      return new Projection(columns, List.of(), -1);
    }
    String where = WhereClause.enclose(read.where(), queries.database());
    if (!read.keepRejected()) {
      return new Projection(columns, List.of(Sql.of(where)), -1);
    }
    columns.add(SqlColumn.number("CASE WHEN " + where + " THEN 1 ELSE 0 END"));
    return new Projection(columns, List.of(), columns.size() - 1);
  }

  Projection alsoFetching(List<SqlColumn> more) {
    List<SqlColumn> all = Stream.concat(columns.stream(), more.stream()).distinct().toList();
    return new Projection(all, filters, passedColumn);
  }

  Projection alsoFilteredBy(List<Sql> more) {
    return new Projection(columns, filtersAfter(more), passedColumn);
  }

  Sql select(Queries queries, @Nullable SqlIndex index, List<Sql> range) {
    return queries.select(columns, index, filtersAfter(range));
  }

  private List<Sql> filtersAfter(List<Sql> conditions) {
    return Stream.concat(conditions.stream(), filters.stream()).toList();
  }
}
