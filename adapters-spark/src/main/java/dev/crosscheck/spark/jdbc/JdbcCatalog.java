package dev.crosscheck.spark.jdbc;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.Relation;
import dev.crosscheck.spark.sql.RowLimit;
import dev.crosscheck.spark.sql.SqlColumn;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import dev.crosscheck.spark.sql.SqlIndex;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what a driver's metadata say of a table. */
final class JdbcCatalog {
  private final Connection connection;
  private final DatabaseMetaData metadata;
  private final @Nullable String schema;

  private record Listed(@Nullable String schema, String name, String kind) {}

  /** A column of an index, or a row that gives only the table's size. */
  private record IndexPart(
      @Nullable String index,
      @Nullable String column,
      int place,
      boolean unique,
      boolean sorted,
      boolean partial,
      long rows) {}

  JdbcCatalog(Connection connection, @Nullable String schema) throws SQLException {
    this.connection = connection;
    metadata = connection.getMetaData();
    this.schema =
        schema == null
            ? connection.getSchema()
            : Names.resolve(
                    schema, CatalogQuery.list(metadata.getSchemas(), row -> row.getString(1)))
                .orElse(schema);
  }

  List<String> listTables() throws SQLException {
    Set<String> kinds = Set.of("TABLE", "BASE TABLE", "PARTITIONED TABLE");
    return listed("%").stream()
        .filter(table -> kinds.contains(table.kind()))
        .map(Listed::name)
        .toList();
  }

  Optional<Relation> describe(String wanted) throws SQLException {
    // Unquoted names are stored in one case, and people write them in another.
    for (String name :
        List.of(wanted, wanted.toUpperCase(Locale.ROOT), wanted.toLowerCase(Locale.ROOT))) {
      for (Listed table : listed(name)) {
        if (table.name().equals(name)) {
          return Optional.of(describe(table));
        }
      }
    }
    return Optional.empty();
  }

  private Relation describe(Listed table) throws SQLException {
    String sql = (table.schema() == null ? "" : quote(table.schema()) + ".") + quote(table.name());
    boolean view = !table.kind().contains("TABLE") && !table.kind().equals("MATERIALIZED VIEW");
    List<SqlColumn> columns = columns(sql, view);
    List<IndexPart> parts = view ? List.of() : indexParts(table);
    long rows =
        parts.stream().mapToLong(IndexPart::rows).filter(count -> count > 0).max().orElse(-1);
    Optional<RowLimit> limit = rowLimit(sql, columns);
    List<SqlIndex> indexes = view ? List.of() : indexes(table, parts, columns, limit.isPresent());
    return new Relation(
        sql,
        columns,
        indexes,
        view && limit.isPresent(),
        Relation.size(rows, 0),
        limit.orElse(RowLimit.FETCH));
  }

  // The arguments are patterns, in which an underscore matches any character.
  private List<Listed> listed(String name) throws SQLException {
    ResultSet tables = metadata.getTables(connection.getCatalog(), schema, name, null);
    return CatalogQuery.list(
            tables,
            row ->
                new Listed(
                    row.getString("TABLE_SCHEM"),
                    row.getString("TABLE_NAME"),
                    String.valueOf(row.getString("TABLE_TYPE"))))
        .stream()
        .filter(table -> schema == null || schema.equals(table.schema()))
        .toList();
  }

  private List<SqlColumn> columns(String sql, boolean view) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + sql + " WHERE 1 = 0")) {
      ResultSetMetaData described = none.getMetaData();
      List<SqlColumn> columns = new ArrayList<>();
      for (int i = 1; i <= described.getColumnCount(); i++) {
        String name = described.getColumnLabel(i);
        boolean nullable = view || described.isNullable(i) != ResultSetMetaData.columnNoNulls;
        ColumnType type = JdbcTypes.of(described, i);
        columns.add(
            new SqlColumn(name, type, nullable, quote(name), quote(name), JdbcTypes.search(type)));
      }
      return columns;
    }
  }

  private List<IndexPart> indexParts(Listed table) throws SQLException {
    // Oracle's driver refuses a name that needs quotes unless it has them.
    boolean quoted =
        metadata.getDriverName().startsWith("Oracle") && !table.name().matches("[A-Z][A-Z0-9_]*");
    String name = quoted ? quote(table.name()) : table.name();
    try {
      // Asked for exact figures, it would also analyse the table.
      ResultSet parts =
          metadata.getIndexInfo(connection.getCatalog(), table.schema(), name, false, true);
      return CatalogQuery.list(parts, JdbcCatalog::indexPart);
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
  }

  private List<String> primaryKey(Listed table) throws SQLException {
    try {
      ResultSet parts =
          metadata.getPrimaryKeys(connection.getCatalog(), table.schema(), table.name());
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

  private List<SqlIndex> indexes(
      Listed table, List<IndexPart> parts, List<SqlColumn> columns, boolean walkable)
      throws SQLException {
    List<String> primaryKey = primaryKey(table);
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

  private static SqlIndex index(List<IndexPart> parts, boolean walkable) {
    IndexPart first = parts.get(0);
    List<String> columns = parts.stream().map(part -> requireNonNull(part.column())).toList();
    long sorted = walkable ? parts.stream().takeWhile(IndexPart::sorted).count() : 0;
    return new SqlIndex(requireNonNull(first.index()), columns, first.unique(), (int) sorted);
  }

  /** Metadata do not say how a query is limited, so each way is tried. */
  private Optional<RowLimit> rowLimit(String table, List<SqlColumn> columns) throws SQLException {
    Optional<String> sortable =
        columns.stream()
            .filter(column -> column.search().order() != Order.NONE)
            .map(SqlColumn::sql)
            .findFirst();
    for (RowLimit limit : sortable.isPresent() ? List.of(RowLimit.values()) : List.<RowLimit>of()) {
      String query =
          "SELECT %1$s FROM %2$s WHERE 1 = 0 ORDER BY %1$s".formatted(sortable.get(), table);
      try (Statement statement = connection.createStatement()) {
        statement.executeQuery(query + limit.clause(1, 1)).close();
        return Optional.of(limit);
      } catch (SQLException e) {
        connection.rollback();
      }
    }
    return Optional.empty();
  }

  private String quote(String name) throws SQLException {
    String quote = metadata.getIdentifierQuoteString().strip();
    return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
  }
}
