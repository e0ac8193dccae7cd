package dev.crosscheck.spark.jdbc;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.Relation;
import dev.crosscheck.spark.sql.RowLimit;
import dev.crosscheck.spark.sql.SqlColumn;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a driver's metadata say of a table. */
final class JdbcCatalog {
  private final Connection connection;
  private final DatabaseMetaData metadata;
  private final @Nullable String schema;

  private record Listed(@Nullable String schema, String name, String kind) {}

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
    String sql =
        (table.schema() == null ? "" : quote(metadata, table.schema()) + ".")
            + quote(metadata, table.name());
    boolean view = !table.kind().contains("TABLE") && !table.kind().equals("MATERIALIZED VIEW");
    List<SqlColumn> columns = columns(sql, view);
    Optional<RowLimit> found = rowLimit(sql, columns);
    RowLimit limit = found.orElse(RowLimit.FETCH);
    if (view) {
      return new Relation(sql, columns, List.of(), found.isPresent(), Relation.size(-1, 0), limit);
    }
    JdbcIndexes indexes = new JdbcIndexes(connection, table.schema(), table.name());
    return new Relation(
        sql,
        columns,
        indexes.list(columns, found.isPresent()),
        false,
        Relation.size(indexes.rows(), 0),
        limit);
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
        String quoted = quote(metadata, name);
        columns.add(new SqlColumn(name, type, nullable, quoted, quoted, JdbcTypes.search(type)));
      }
      return columns;
    }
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

  static String quote(DatabaseMetaData metadata, String name) throws SQLException {
    String quote = metadata.getIdentifierQuoteString().strip();
    return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
  }
}
