package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code customSchema}: Spark DDL such as {@code id DECIMAL(20,0), `zip code` STRING}. */
public final class CustomSchema {
  private static final Pattern COLUMN =
      Pattern.compile(
          "\\s*(?:`((?:[^`]|``)+)`|([^\\s`:,]+))[\\s:]+(\\w+)"
              + "\\s*(?:\\(\\s*(\\d{1,5})\\s*(?:,\\s*(\\d{1,2})\\s*)?\\))?"
              + "(?:\\s*NOT\\s+NULL)?\\s*(?:,\\s*|$)",
          Pattern.CASE_INSENSITIVE);

  private CustomSchema() {}

  /** The casts, by the column names as they were written. */
  public static Map<String, Cast> parse(String ddl) {
    Map<String, Cast> casts = new LinkedHashMap<>();
    Matcher column = COLUMN.matcher(ddl);
    for (int at = 0; at < ddl.length(); at = column.end()) {
      if (!column.region(at, ddl.length()).lookingAt()) {
        throw new CheckException(
            "cannot read '" + ddl.substring(at) + "'; write it like: code INT, price DECIMAL(8,2)");
      }
      String quoted = column.group(1);
      casts.put(
          quoted != null ? quoted.replace("``", "`") : column.group(2),
          cast(column.group(3), number(column.group(4), 10), number(column.group(5), 0)));
    }
    return casts;
  }

  private static Cast cast(String typeName, int precision, int scale) {
    String name = typeName.toLowerCase(Locale.ROOT);
    return switch (name) {
      case "tinyint", "byte" -> integer(name, 8);
      case "smallint", "short" -> integer(name, 16);
      case "int", "integer" -> integer(name, 32);
      case "bigint", "long" -> integer(name, 64);
      case "decimal", "dec", "numeric" ->
          new Cast(
              ColumnType.of(Family.DECIMAL, name, scale),
              BigDecimal.ONE.scaleByPowerOfTen(precision - scale));
      case "float", "real" -> plain(Family.FLOAT);
      case "double" -> plain(Family.DOUBLE);
      case "boolean" -> plain(Family.BOOLEAN);
      case "string", "varchar" -> plain(Family.TEXT);
      case "char" -> plain(Family.PADDED_TEXT);
      case "binary" -> plain(Family.BYTES);
      case "date" -> plain(Family.DATE);
      case "timestamp", "timestamp_ntz", "timestamp_ltz" -> plain(Family.TIMESTAMP);
      default ->
          throw new CheckException(
              "there is no type '"
                  + typeName
                  + "'; use BOOLEAN, INT, BIGINT, FLOAT, DOUBLE, DECIMAL(p,s), STRING, BINARY,"
                  + " DATE or TIMESTAMP");
    };
  }

  private static Cast integer(String name, int bits) {
    return new Cast(
        ColumnType.of(Family.INTEGER, name, 0), new BigDecimal(BigInteger.TWO.pow(bits - 1)));
  }

  private static Cast plain(Family family) {
    return new Cast(ColumnType.of(family), null);
  }

  private static int number(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
