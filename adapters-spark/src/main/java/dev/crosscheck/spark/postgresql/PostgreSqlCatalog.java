package dev.crosscheck.spark.postgresql;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.application.table.TableSize;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what PostgreSQL knows of a table. */
final class PostgreSqlCatalog {
  private static final String IN_SCHEMA =
      "CASE WHEN ?::text = '' THEN pg_table_is_visible(c.oid) AND n.nspname <> 'pg_catalog' ELSE n.nspname = ? END";

  // The sizes are summed over partitions. A table that was never analysed has reltuples -1.
  private static final String TABLE =
      """
      SELECT c.oid, n.nspname, c.relkind, c.relkind = 'r' AND c.relhassubclass, size.tuples, size.bytes
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace, LATERAL (
        WITH RECURSIVE part(oid) AS (
          SELECT c.oid UNION SELECT inhrelid FROM pg_inherits JOIN part ON inhparent = part.oid)
        SELECT sum(CASE WHEN reltuples > 0 AND relpages > 0
                        THEN reltuples::numeric / relpages * pg_relation_size(oid) / current_setting('block_size')::int
                        ELSE greatest(pg_stat_get_live_tuples(oid), pg_relation_size(oid) / 256) END)::bigint AS tuples,
               sum(pg_table_size(oid))::bigint AS bytes
        FROM part JOIN pg_class USING (oid) WHERE relkind IN ('r', 'm')) size
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relname = ? AND
      """
          + IN_SCHEMA;

  // Follows domains and arrays down to the type that spells the values.
  private static final String COLUMNS =
      """
      WITH RECURSIVE typed(attnum, type, modifier, dimensions, depth) AS (
        SELECT attnum, atttypid, atttypmod, 0, 0 FROM pg_attribute
        WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT attnum, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
               CASE typtype WHEN 'd' THEN typtypmod ELSE modifier END,
               dimensions + (typtype <> 'd')::int, depth + 1
        FROM typed JOIN pg_type t ON t.oid = type
        WHERE typtype = 'd' OR (typinput = 'array_in'::regproc AND typdelim = ','))
      SELECT DISTINCT ON (attnum) attname, NOT attnotnull OR attnum IN (
               SELECT conkey[1] FROM pg_constraint WHERE conrelid = attrelid AND contype = 'n' AND NOT convalidated),
             format_type(type, modifier), typname, typtype, modifier, dimensions, depth > 0,
             current_setting('server_encoding')
      FROM typed JOIN pg_attribute USING (attnum) JOIN pg_type t ON t.oid = type
      WHERE attrelid = ?::oid ORDER BY attnum, depth DESC
      """;

  // An index with its own operator class or collation serves neither ORDER BY nor comparisons.
  private static final String INDEX_PARTS =
      """
      SELECT c.relname, attname, indisunique, indoption[place] = indoption[0] AND indoption[0] IN (0, 3),
             opcdefault AND indcollation[place] = attcollation
      FROM pg_index i JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = c.relam
        CROSS JOIN generate_series(0, indnkeyatts - 1) place
        JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[place]
        JOIN pg_opclass o ON o.oid = indclass[place]
      WHERE indrelid = ?::oid AND indisvalid AND indpred IS NULL AND indexprs IS NULL AND amname = 'btree'
      ORDER BY indisprimary DESC, indisreplident DESC, indexrelid, place
      """;

  private PostgreSqlCatalog() {}

  private record Summary(
      String oid, String schema, boolean view, boolean inherited, TableSize size) {}

  private record IndexPart(
      String index, String column, boolean unique, boolean sorted, boolean plain) {}

  static Optional<Relation> describe(Connection connection, @Nullable String schema, String table)
      throws SQLException {
    String wanted = requireNonNullElse(schema, "");
    List<Summary> summaries =
        CatalogQuery.list(connection, TABLE, PostgreSqlCatalog::summary, table, wanted, wanted);
    if (summaries.isEmpty()) {
      return Optional.empty();
    }
    Summary summary = summaries.get(0);
    List<SqlColumn> columns =
        CatalogQuery.list(
            connection, COLUMNS, PostgreSqlCatalog::column, summary.oid(), summary.oid());
    String name = quote(summary.schema()) + "." + quote(table);
    return Optional.of(
        new Relation(
            name,
            columns,
            indexes(connection, summary),
            summary.view(),
            summary.size(),
            RowLimit.LIMIT));
  }

  static List<String> listTables(Connection connection, @Nullable String schema)
      throws SQLException {
    String wanted = requireNonNullElse(schema, "");
    String query =
        """
        SELECT c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND
        """;
    return CatalogQuery.list(
        connection, query + IN_SCHEMA, row -> row.getString(1), wanted, wanted);
  }

  static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static Summary summary(ResultSet row) throws SQLException {
    boolean view = row.getString(3).equals("v") || row.getString(3).equals("f");
    TableSize size = Relation.size(view ? -1 : row.getLong(5), row.getLong(6));
    return new Summary(row.getString(1), row.getString(2), view, row.getBoolean(4), size);
  }

  private static SqlColumn column(ResultSet row) throws SQLException {
    PostgreSqlType type =
        new PostgreSqlType(
            row.getString(3),
            row.getString(4),
            row.getString(5),
            row.getInt(6),
            row.getInt(7),
            row.getBoolean(8));
    return type.column(row.getString(1), row.getBoolean(2), row.getString(9));
  }

  private static List<SqlIndex> indexes(Connection connection, Summary table) throws SQLException {
    CatalogQuery.RowMapper<IndexPart> part =
        row ->
            new IndexPart(
                row.getString(1),
                row.getString(2),
                row.getBoolean(3),
                row.getBoolean(4),
                row.getBoolean(5));
    return CatalogQuery.list(connection, INDEX_PARTS, part, table.oid()).stream()
        .collect(Collectors.groupingBy(IndexPart::index, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(parts -> parts.stream().allMatch(IndexPart::plain))
        .map(
            parts ->
                new SqlIndex(
                    parts.get(0).index(),
                    parts.stream().map(IndexPart::column).toList(),
                    // Tables that inherit from this one may repeat its keys.
                    parts.get(0).unique() && !table.inherited(),
                    (int) parts.stream().takeWhile(IndexPart::sorted).count()))
        .toList();
  }
}
