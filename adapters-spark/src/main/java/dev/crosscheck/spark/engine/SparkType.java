package dev.crosscheck.spark.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The type that a column without nested values has in Spark. One that Spark lacks, such as a time
 * or a UUID, is its text. Using it loads none of Spark's classes.
 */
record SparkType(Kind kind, int precision, int scale) implements Serializable {
  static final SparkType TEXT = new SparkType(Kind.TEXT, 0, 0);
  private static final int MOST_DIGITS = 38;
  private static final int SCALE_WHERE_IT_VARIES = 18;

  enum Kind {
    BOOLEAN,
    INT,
    LONG,
    DECIMAL,
    FLOAT,
    DOUBLE,
    BYTES,
    DATE,
    TIMESTAMP,
    TEXT
  }

  static SparkType of(ColumnType type) {
    return switch (type.family()) {
      case BOOLEAN -> plain(Kind.BOOLEAN);
      case INTEGER, BITS -> ofInteger(type.name().toLowerCase(Locale.ROOT));
      case DECIMAL ->
          new SparkType(
              Kind.DECIMAL,
              MOST_DIGITS,
              type.scale() < 0 ? SCALE_WHERE_IT_VARIES : Math.min(MOST_DIGITS, type.scale()));
      case FLOAT -> plain(Kind.FLOAT);
      case DOUBLE -> plain(Kind.DOUBLE);
      case BYTES, GEOMETRY -> plain(Kind.BYTES);
      case DATE -> plain(Kind.DATE);
      case TIMESTAMP -> plain(Kind.TIMESTAMP);
      default -> TEXT;
    };
  }

  /**
   * The value as Spark and Parquet both store it: a text as UTF-8, a date as days and a timestamp
   * as microseconds. Null if this type cannot hold it exactly.
   */
  @Nullable Object represent(Value value) {
    return switch (kind) {
      case BOOLEAN -> value instanceof Value.Bool bool ? bool.value() : null;
      case INT -> value instanceof Value.Int number ? narrowed(number.value()) : null;
      case LONG -> value instanceof Value.Int number ? number.value() : null;
      case DECIMAL -> decimal(Numbers.exact(value));
      case FLOAT -> value instanceof Value.Float32 number ? number.value() : null;
      case DOUBLE -> value instanceof Value.Float64 number ? number.value() : null;
      case BYTES -> value instanceof Value.Bytes bytes ? bytes.bytes() : null;
      case DATE -> value instanceof Value.Date date ? narrowed(date.epochDay()) : null;
      case TIMESTAMP -> value instanceof Value.Timestamp at ? micros(at) : null;
      case TEXT ->
          value instanceof Value.Text text ? text.bytes() : ValueText.of(value).getBytes(UTF_8);
    };
  }

  // Some functions, such as date_add, refuse a 64-bit integer.
  private static SparkType ofInteger(String name) {
    if (name.matches("bigint.* unsigned.*|bit\\(64\\)")) {
      return new SparkType(Kind.DECIMAL, 20, 0);
    }
    return plain(
        name.matches("(tiny|small|medium)int.*|int[24]?(\\(\\d+\\))?|year") ? Kind.INT : Kind.LONG);
  }

  private static SparkType plain(Kind kind) {
    return new SparkType(kind, 0, 0);
  }

  private static @Nullable Integer narrowed(long number) {
    return (int) number == number ? Integer.valueOf((int) number) : null;
  }

  private static @Nullable Long micros(Value.Timestamp at) {
    boolean fits = at.nano() % 1000 == 0 && Math.abs(at.epochSecond()) < Long.MAX_VALUE / 1_000_000;
    return fits ? Long.valueOf(at.epochSecond() * 1_000_000 + at.nano() / 1000) : null;
  }

  private @Nullable BigDecimal decimal(@Nullable BigDecimal number) {
    return number == null
            || number.scale() > scale
            || (number.signum() != 0 && number.precision() - number.scale() > precision - scale)
        ? null
        : number.setScale(scale);
  }
}
