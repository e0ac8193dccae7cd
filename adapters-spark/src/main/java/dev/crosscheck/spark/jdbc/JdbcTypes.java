package dev.crosscheck.spark.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import dev.crosscheck.spark.sql.SqlColumn.Search;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.UUID;

/** JDBC's types, and the vendors' additions to them. */
final class JdbcTypes {
  private static final int ORACLE_BINARY_FLOAT = 100;
  private static final int ORACLE_BINARY_DOUBLE = 101;
  private static final int ORACLE_TIMESTAMP_WITH_ZONE = -101;
  private static final int ORACLE_TIMESTAMP_WITH_LOCAL_ZONE = -102;
  private static final int SQL_SERVER_DATETIMEOFFSET = -155;

  private JdbcTypes() {}

  static ColumnType of(ResultSetMetaData columns, int index) throws SQLException {
    String name = requireNonNullElse(columns.getColumnTypeName(index), "").toLowerCase(Locale.ROOT);
    int precision = columns.getPrecision(index);
    int scale = columns.getScale(index);
    Family family = family(columns.getColumnType(index), name, precision);
    if (family == Family.ARRAY) {
      return ColumnType.arrayOf(ColumnType.of(Family.ANY));
    }
    return switch (family) {
      // Oracle gives a NUMBER without limits the precision 0, and a FLOAT the scale -127.
      case DECIMAL ->
          precision == 0 || scale == -127 || name.contains("float")
              ? ColumnType.of(family, name, -1)
              : ColumnType.of(
                  scale <= 0 ? Family.INTEGER : family,
                  name + "(" + precision + "," + scale + ")",
                  Math.max(0, scale));
      case TIMESTAMP, TIME -> ColumnType.of(family, name, Math.max(0, scale));
      default -> ColumnType.of(family, name, 0);
    };
  }

  private static Family family(int type, String name, int precision) {
    if (name.equals("uuid")) {
      return Family.UUID;
    }
    if (name.equals("json") || name.equals("jsonb")) {
      return Family.JSON;
    }
    if (name.startsWith("interval") || name.startsWith("enum")) {
      return Family.TEXT;
    }
    return switch (type) {
      case Types.BOOLEAN -> Family.BOOLEAN;
      case Types.BIT -> precision <= 1 ? Family.BOOLEAN : Family.UNSUPPORTED;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Family.INTEGER;
      case Types.NUMERIC, Types.DECIMAL -> Family.DECIMAL;
      case Types.REAL, ORACLE_BINARY_FLOAT -> Family.FLOAT;
      case Types.FLOAT -> name.equals("real") ? Family.FLOAT : Family.DOUBLE;
      case Types.DOUBLE -> name.equals("money") ? Family.UNSUPPORTED : Family.DOUBLE;
      case ORACLE_BINARY_DOUBLE -> Family.DOUBLE;
      case Types.CHAR, Types.NCHAR -> Family.PADDED_TEXT;
      case Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          Family.TEXT;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Family.BYTES;
      case Types.DATE -> Family.DATE;
      // Oracle's DATE has a time of day, and its driver reports it as one of these.
      case Types.TIMESTAMP,
          Types.TIMESTAMP_WITH_TIMEZONE,
          ORACLE_TIMESTAMP_WITH_ZONE,
          ORACLE_TIMESTAMP_WITH_LOCAL_ZONE,
          SQL_SERVER_DATETIMEOFFSET ->
          Family.TIMESTAMP;
      case Types.TIME, Types.TIME_WITH_TIMEZONE -> Family.TIME;
      case Types.ARRAY -> Family.ARRAY;
      default -> Family.UNSUPPORTED;
    };
  }

  static boolean hasZone(ColumnType type) {
    return type.name().matches(".*(with (local )?time zone|tz|offset)");
  }

  /** Trusts only what the standard promises: collations, padding and rounding vary. */
  static Search search(ColumnType type) {
    String name = type.name();
    return switch (type.family()) {
      case INTEGER, DECIMAL -> name.contains("money") ? Search.NONE : Search.of(Order.BY_VALUE);
      case DATE -> Search.of(Order.BY_VALUE);
      case TIMESTAMP ->
          // Compared with a TIMESTAMP, Oracle's DATE would be converted, and lose its index.
          name.equals("date")
              ? Search.of(Order.BY_VALUE, "CAST(? AS DATE)")
              : name.equals("timestamp") || name.equals("datetime2")
                  ? Search.of(Order.BY_VALUE)
                  : Search.NONE;
      case TEXT ->
          name.matches("n?varchar2?|character varying") ? Search.of(Order.COMPARED) : Search.NONE;
      case BYTES ->
          name.matches("raw|varbinary|binary varying|bytea")
              ? Search.of(Order.COMPARED)
              : Search.NONE;
      case UUID -> Search.of(Order.COMPARED);
      default -> Search.NONE;
    };
  }
}
