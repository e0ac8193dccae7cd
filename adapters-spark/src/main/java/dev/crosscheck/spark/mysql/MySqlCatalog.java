package dev.crosscheck.spark.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.Relation;
import dev.crosscheck.spark.sql.RowLimit;
import dev.crosscheck.spark.sql.SqlColumn;
import dev.crosscheck.spark.sql.SqlIndex;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what MySQL knows of a table. */
final class MySqlCatalog {
  private static final String TABLE =
      """
      SELECT TABLE_TYPE, TABLE_ROWS, DATA_LENGTH FROM information_schema.TABLES
      WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?
      """;

  private MySqlCatalog() {}

  private record Summary(boolean view, TableSize size) {}

  /** The column is null where the part is an expression. */
  private record IndexPart(
      String index,
      @Nullable String column,
      boolean unique,
      boolean whole,
      String direction,
      boolean usable) {}

  static Optional<Relation> describe(Connection connection, String database, String table)
      throws SQLException {
    List<Summary> summaries =
        CatalogQuery.list(connection, TABLE, MySqlCatalog::summary, database, table);
    if (summaries.isEmpty()) {
      return Optional.empty();
    }
    Summary summary = summaries.get(0);
    String name = quote(database) + "." + quote(table);
    requireEveryColumn(connection, name);
    List<SqlColumn> columns =
        CatalogQuery.list(
            connection,
            "SHOW FULL COLUMNS FROM " + name,
            row ->
                MySqlTypes.column(
                    row.getString("Field"),
                    row.getString("Type"),
                    requireNonNullElse(row.getString("Collation"), "binary"),
                    summary.view() || row.getString("Null").equals("YES")));
    List<SqlIndex> indexes = summary.view() ? List.of() : indexes(connection, name, columns);
    return Optional.of(
        new Relation(name, columns, indexes, summary.view(), summary.size(), RowLimit.LIMIT));
  }

  static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  // The server hides the columns that the account may not read, and they would go unchecked.
  private static void requireEveryColumn(Connection connection, String table) throws SQLException {
    try {
      var unused =
          CatalogQuery.list(connection, "SELECT * FROM " + table + " LIMIT 0", row -> true);
    } catch (SQLException e) {
      if (e.getErrorCode() == MysqlErrorNumbers.ER_TABLEACCESS_DENIED_ERROR) {
        throw new CheckException(
            "The user may not read every column of "
                + table
                + ", so some could go unchecked; grant SELECT on the table, or check a view of the columns that it may read");
      }
      throw e;
    }
  }

  private static Summary summary(ResultSet row) throws SQLException {
    boolean view = row.getString(1).endsWith("VIEW");
    return new Summary(view, Relation.size(view ? -1 : row.getLong(2), row.getLong(3)));
  }

  // The server lists the clustered index first, and each index's parts in order.
  private static List<SqlIndex> indexes(
      Connection connection, String table, List<SqlColumn> columns) throws SQLException {
    Set<String> readable = columns.stream().map(SqlColumn::name).collect(Collectors.toSet());
    return CatalogQuery.list(connection, "SHOW INDEX FROM " + table, MySqlCatalog::indexPart)
        .stream()
        .collect(Collectors.groupingBy(IndexPart::index, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(
            parts ->
                parts.stream().allMatch(part -> part.usable() && readable.contains(part.column())))
        .map(MySqlCatalog::index)
        .toList();
  }

  private static IndexPart indexPart(ResultSet row) throws SQLException {
    String kind = row.getString("Index_type");
    boolean invisible = false;
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      invisible |=
          row.getMetaData().getColumnLabel(i).equals("Visible") && row.getString(i).equals("NO");
    }
    return new IndexPart(
        row.getString("Key_name"),
        row.getString("Column_name"),
        row.getInt("Non_unique") == 0,
        kind.equals("BTREE") && row.getString("Sub_part") == null,
        requireNonNullElse(row.getString("Collation"), ""),
        !invisible && !kind.equals("FULLTEXT") && !kind.equals("SPATIAL"));
  }

  private static SqlIndex index(List<IndexPart> parts) {
    IndexPart first = parts.get(0);
    long sorted =
        parts.stream()
            .takeWhile(part -> part.whole() && part.direction().equals(first.direction()))
            .count();
    List<String> columns = parts.stream().map(part -> requireNonNull(part.column())).toList();
    return new SqlIndex(first.index(), columns, first.unique(), (int) sorted);
  }
}
