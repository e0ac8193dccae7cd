package dev.crosscheck.spark.postgresql;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.spark.sql.SqlColumn;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import dev.crosscheck.spark.sql.SqlColumn.Search;

/**
 * A column's type, followed through domains and arrays.
 *
 * @param declaration such as {@code numeric(12,2)}
 * @param base its name in pg_type, such as {@code int4}
 * @param kind pg_type's typtype
 * @param modifier its encoded precision; -1 if it has none
 * @param wrapped whether the column's own type is a domain or array
 */
record PostgreSqlType(
    String declaration, String base, String kind, int modifier, int dimensions, boolean wrapped) {
  private static final int MICROSECONDS = 6;

  SqlColumn column(String name, boolean nullable, String serverEncoding) {
    String sql = PostgreSqlCatalog.quote(name);
    ColumnType type = ColumnType.of(family(), declaration, scale());
    for (int i = 0; i < dimensions; i++) {
      type = ColumnType.arrayOf(type);
    }
    String fetch = sql;
    if (base.equals("money")) {
      // Its text depends on the server's locale.
      fetch = sql + "::numeric" + "[]".repeat(dimensions);
    } else if (base.equals("hstore") || kind.equals("c")) {
      fetch = "to_json(" + sql + ")";
      type = ColumnType.of(Family.JSON, type.name(), 0);
    }
    Search search = dimensions == 0 ? search(serverEncoding) : Search.NONE;
    return new SqlColumn(name, type, nullable, sql, fetch, search);
  }

  private Family family() {
    return switch (base) {
      case "bool" -> Family.BOOLEAN;
      case "int2", "int4", "int8", "oid" -> Family.INTEGER;
      case "numeric", "money" -> Family.DECIMAL;
      case "float4" -> Family.FLOAT;
      case "float8" -> Family.DOUBLE;
      case "bit" -> Family.BITS;
      case "bpchar" -> Family.PADDED_TEXT;
      case "json", "jsonb" -> Family.JSON;
      case "bytea" -> Family.BYTES;
      case "uuid" -> Family.UUID;
      case "date" -> Family.DATE;
      case "timestamp", "timestamptz" -> Family.TIMESTAMP;
      case "time", "timetz" -> Family.TIME;
      case "interval" -> Family.INTERVAL;
      // Every type has a text form that loses nothing.
      default -> Family.TEXT;
    };
  }

  private int scale() {
    return switch (family()) {
      // Eleven signed bits, after a header of four.
      case DECIMAL -> modifier < 0 ? -1 : Math.max(0, (((modifier - 4) & 0x7ff) ^ 0x400) - 0x400);
      case TIMESTAMP, TIME -> modifier < 0 ? MICROSECONDS : modifier;
      default -> 0;
    };
  }

  private Search search(String serverEncoding) {
    if (kind.equals("e")) {
      // A label that the type lacks is an error, so only labels that were read may be bound.
      return wrapped ? Search.NONE : new Search(false, Order.SORTED, "?", null, 0);
    }
    return switch (base) {
      case "bool",
          "int2",
          "int4",
          "int8",
          "numeric",
          "bytea",
          "uuid",
          "date",
          "timestamp",
          "timestamptz",
          "time" ->
          Search.of(Order.BY_VALUE);
      case "text", "varchar", "bpchar" -> textSearch(serverEncoding);
      case "inet", "cidr", "macaddr" -> new Search(false, Order.SORTED, "?", null, 0);
      default -> Search.NONE;
    };
  }

  private static Search textSearch(String serverEncoding) {
    if (serverEncoding.equals("UTF8") || serverEncoding.equals("SQL_ASCII")) {
      return Search.of(Order.SORTED);
    }
    // A character that the encoding lacks is an error, and multibyte ones may not convert back.
    boolean singleByte = serverEncoding.matches("(LATIN|WIN|ISO_8859|KOI8).*");
    return singleByte ? new Search(false, Order.SORTED, "?", null, 0) : Search.NONE;
  }
}
