package dev.crosscheck.spark.jdbc;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.SqlColumn;
import dev.crosscheck.spark.sql.SqlIndex;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what a driver's metadata say of one table's indexes. */
final class JdbcIndexes {
  private final DatabaseMetaData metadata;
  private final @Nullable String catalog;
  private final @Nullable String schema;
  private final String table;
  private final List<IndexPart> parts;

  /** A column of an index, or a row that gives only the table's size. */
  private record IndexPart(
      @Nullable String index,
      @Nullable String column,
      int place,
      boolean unique,
      boolean sorted,
      boolean partial,
      long rows) {}

  JdbcIndexes(Connection connection, @Nullable String schema, String table) throws SQLException {
    this.metadata = connection.getMetaData();
    this.catalog = connection.getCatalog();
    this.schema = schema;
    this.table = table;
    this.parts = parts();
  }

  /** The table's rows by the indexes' statistics; -1 if they do not tell. */
  long rows() {
    return parts.stream().mapToLong(IndexPart::rows).filter(count -> count > 0).max().orElse(-1);
  }

  List<SqlIndex> list(List<SqlColumn> columns, boolean walkable) throws SQLException {
    List<String> primaryKey = primaryKey();
    Set<String> names = columns.stream().map(SqlColumn::name).collect(Collectors.toSet());
    List<SqlIndex> indexes =
        parts.stream()
            .filter(part -> part.index() != null)
            .sorted(Comparator.comparingInt(IndexPart::place))
            .collect(
                Collectors.groupingBy(IndexPart::index, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(
                index ->
                    index.stream()
                        .allMatch(part -> !part.partial() && names.contains(part.column())))
            .map(index -> index(index, walkable))
            .sorted(Comparator.comparing(index -> !index.columns().equals(primaryKey)))
            .collect(Collectors.toCollection(ArrayList::new));
    // Warehouses declare keys that they neither index nor enforce: such a key is not walked.
    if (!primaryKey.isEmpty()
        && indexes.stream()
            .noneMatch(index -> index.unique() && index.columns().equals(primaryKey))) {
      indexes.add(0, new SqlIndex("", primaryKey, true, 0));
    }
    return indexes;
  }

  private List<IndexPart> parts() throws SQLException {
    // Oracle's driver refuses a name that needs quotes unless it has them.
    boolean quoted =
        metadata.getDriverName().startsWith("Oracle") && !table.matches("[A-Z][A-Z0-9_]*");
    String name = quoted ? JdbcCatalog.quote(metadata, table) : table;
    try {
      // Asked for exact figures, it would also analyse the table.
      ResultSet parts = metadata.getIndexInfo(catalog, schema, name, false, true);
      return CatalogQuery.list(parts, JdbcIndexes::indexPart);
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
  }

  private List<String> primaryKey() throws SQLException {
    try {
      ResultSet parts = metadata.getPrimaryKeys(catalog, schema, table);
      return CatalogQuery.list(
              parts, row -> Map.entry(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME")))
          .stream()
          .sorted(Map.Entry.comparingByKey())
          .map(Map.Entry::getValue)
          .toList();
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
  }

  private static IndexPart indexPart(ResultSet row) throws SQLException {
    boolean unique = !row.getBoolean("NON_UNIQUE");
    String index = row.getString("INDEX_NAME");
    boolean hashed = row.getShort("TYPE") == DatabaseMetaData.tableIndexHashed;
    int place = row.getInt("ORDINAL_POSITION");
    String column = row.getString("COLUMN_NAME");
    boolean sorted = !"D".equals(row.getString("ASC_OR_DESC")) && !hashed;
    long rows = row.getLong("CARDINALITY");
    return new IndexPart(
        index, column, place, unique, sorted, row.getString("FILTER_CONDITION") != null, rows);
  }

  private static SqlIndex index(List<IndexPart> parts, boolean walkable) {
    IndexPart first = parts.get(0);
    List<String> columns = parts.stream().map(part -> requireNonNull(part.column())).toList();
    long sorted = walkable ? parts.stream().takeWhile(IndexPart::sorted).count() : 0;
    return new SqlIndex(requireNonNull(first.index()), columns, first.unique(), (int) sorted);
  }
}
