package dev.crosscheck.spark.mysql;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.spark.sql.SqlColumn;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import dev.crosscheck.spark.sql.SqlColumn.Search;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL's types, and how their values are bound. */
final class MySqlTypes {
  private static final Pattern TYPE = Pattern.compile("(?s)(\\w*)(?:\\((\\d+)(?:,(\\d+))?\\))?.*");
  // In the others, two stored texts can read as the same Unicode.
  private static final Set<String> LOSSLESS_CHARSETS =
      Set.of("utf8mb4", "utf8mb3", "utf8", "latin1", "ascii", "ucs2", "utf16", "utf16le", "utf32");
  private static final int MOST_WALKED_LABELS = 1000;
  private static final int MOST_DIGITS = 65;
  private static final long LONGEST_TIME = Duration.ofHours(839).minusSeconds(1).toNanos();
  private static final long FIRST_SECOND = Instant.parse("0000-01-01T00:00:00Z").getEpochSecond();
  private static final long LAST_SECOND = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

  private MySqlTypes() {}

  /** The declaration is such as {@code decimal(12,2) unsigned}. */
  static SqlColumn column(String name, String declaration, String collation, boolean nullable) {
    Matcher parts = TYPE.matcher(declaration);
    String base = parts.matches() ? parts.group(1) : "";
    Family family = family(base);
    String digits =
        switch (family) {
          case DECIMAL -> parts.group(3);
          case TIMESTAMP, TIME -> parts.group(2);
          default -> null;
        };
    boolean labelled = base.equals("enum") || base.equals("set");
    ColumnType type =
        family == Family.ARRAY
            ? ColumnType.arrayOf(ColumnType.of(Family.FLOAT))
            : ColumnType.of(
                family,
                labelled ? base : declaration,
                digits == null ? 0 : Integer.parseInt(digits));
    String sql = MySqlCatalog.quote(name);
    String fetch = family == Family.ARRAY ? "CAST(" + sql + " AS BINARY)" : sql;
    SqlColumn column = new SqlColumn(name, type, nullable, sql, fetch, Search.NONE);
    Search search =
        switch (family) {
          case INTEGER, DECIMAL, DATE, TIMESTAMP, BYTES -> Search.of(Order.BY_VALUE);
          // Cast straight to TIME, a bound text can turn into 00:00:00.
          case TIME -> Search.of(Order.BY_VALUE, "CAST(CAST(? AS CHAR) AS TIME(6))");
          case TEXT, PADDED_TEXT -> textSearch(column, declaration, collation);
          default -> Search.NONE;
        };
    return new SqlColumn(name, type, nullable, sql, fetch, search);
  }

  private static Family family(String base) {
    return switch (base) {
      case "tinyint", "smallint", "mediumint", "int", "bigint", "year" -> Family.INTEGER;
      case "decimal" -> Family.DECIMAL;
      case "float" -> Family.FLOAT;
      case "double" -> Family.DOUBLE;
      case "bit" -> Family.BITS;
      case "char" -> Family.PADDED_TEXT;
      case "varchar", "tinytext", "text", "mediumtext", "longtext", "enum", "set" -> Family.TEXT;
      case "json" -> Family.JSON;
      case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> Family.BYTES;
      case "date" -> Family.DATE;
      case "datetime", "timestamp" -> Family.TIMESTAMP;
      case "time" -> Family.TIME;
      case "geometry",
          "point",
          "linestring",
          "polygon",
          "multipoint",
          "multilinestring",
          "multipolygon",
          "geomcollection",
          "geometrycollection" ->
          Family.GEOMETRY;
      case "vector" -> Family.ARRAY;
      default -> Family.UNSUPPORTED;
    };
  }

  private static Search textSearch(SqlColumn column, String declaration, String collation) {
    String charset = collation.replaceFirst("_.*", "");
    boolean lossless = LOSSLESS_CHARSETS.contains(charset);
    String converting =
        "CONVERT(%s USING " + charset + ") COLLATE " + MySqlCatalog.quote(collation);
    // Converted here, text that the character set lacks finds nothing, and is no error.
    String placeholder = charset.equals("utf8mb4") ? "?" : converting.formatted("CAST(? AS CHAR)");
    if (column.type().name().equals("set")) {
      return Search.NONE;
    }
    if (column.type().name().equals("enum")) {
      // It sorts by position, but compares with text by label.
      int labels = declaration.split("','", -1).length;
      Search positions = new Search(false, Order.SORTED, "?", null, labels);
      SqlColumn position =
          twin(column, Family.INTEGER, "CAST(" + column.sql() + " AS UNSIGNED)", positions);
      return new Search(
          lossless, Order.NONE, placeholder, labels <= MOST_WALKED_LABELS ? position : null, 0);
    }
    if (lossless) {
      return Search.of(
          collation.equals("utf8mb4_0900_bin") ? Order.BY_VALUE : Order.SORTED, placeholder);
    }
    Search bytes = Search.of(Order.SORTED, converting.formatted("UNHEX(?)"));
    return new Search(
        false, Order.NONE, "?", twin(column, Family.TEXT, "HEX(" + column.sql() + ")", bytes), 0);
  }

  private static SqlColumn twin(SqlColumn column, Family family, String fetch, Search search) {
    return new SqlColumn(
        column.name(), ColumnType.of(family), column.nullable(), column.sql(), fetch, search);
  }

  static @Nullable Serializable parameter(ColumnType type, Value value) {
    return switch (type.family()) {
      case INTEGER, DECIMAL -> number(type, value);
      case TEXT, PADDED_TEXT -> value instanceof Value.Text text ? text.string() : null;
      case BYTES -> value instanceof Value.Bytes bytes ? bytes.bytes() : null;
      case DATE ->
          TemporalText.midnightAsDate(value) instanceof Value.Timestamp ? null : moment(value);
      case TIMESTAMP -> moment(value);
      case TIME ->
          value instanceof Value.Time time
                  && Math.abs(time.nanos()) <= LONGEST_TIME
                  && time.nanos() % 1000 == 0
              ? TemporalText.clock(time.nanos())
              : null;
      default -> null;
    };
  }

  private static @Nullable Serializable number(ColumnType type, Value value) {
    if (value instanceof Value.Int number) {
      // The server would take a YEAR of 24 for 2024.
      long whole = number.value();
      boolean noYear =
          type.name().startsWith("year") && whole != 0 && (whole < 1901 || whole > 2155);
      return noYear ? null : whole;
    }
    return value instanceof Value.Decimal number
            && number.value().scale() <= type.scale()
            && (long) number.value().precision() - number.value().scale() + type.scale()
                <= MOST_DIGITS
        ? number.value().setScale(Math.max(0, number.value().scale()))
        : null;
  }

  // As text, since the driver has no type for a zero date, and shifts others by calendar or zone.
  private static @Nullable String moment(Value value) {
    if (value instanceof Value.OffCalendar date) {
      return date.text().matches("\\d{4}-(0\\d|1[0-2])-([0-2]\\d|3[01]).*") ? date.text() : null;
    }
    return TemporalText.dateAsMidnight(value) instanceof Value.Timestamp at
            && at.epochSecond() >= FIRST_SECOND
            && at.epochSecond() <= LAST_SECOND
            && at.nano() % 1000 == 0
        ? ValueText.of(value).replace('T', ' ')
        : null;
  }
}
