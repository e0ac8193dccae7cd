package dev.crosscheck.spark.postgresql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.ResultRows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Objects;
import java.util.UUID;
import org.postgresql.util.PGbytea;

/** Reads values from the text in which PostgreSQL sends them, alone or inside an array. */
final class PostgreSqlValues {
  private static final int LONG_DIGITS = 18;

  private PostgreSqlValues() {}

  interface Parser {
    Value parse(byte[] text) throws SQLException;
  }

  static ResultRows.CellReader reader(ColumnType type) {
    // The driver's getBytes decodes a bytea, and leaves any other text as it came.
    Parser parser = type.is(Family.BYTES) ? Value.Bytes::new : parser(type);
    return (result, index) -> {
      byte[] text = result.getBytes(index);
      try {
        return text == null ? Value.NULL : parser.parse(text);
      } catch (RuntimeException e) {
        // As when the column's type was changed meanwhile. The exception would quote the value.
        throw new SQLException("a value is not of its column's type, " + type.name(), "42804");
      }
    };
  }

  private static Parser parser(ColumnType type) {
    return switch (type.family()) {
      case BOOLEAN -> text -> new Value.Bool(text[0] == 't');
      case INTEGER, DECIMAL -> PostgreSqlValues::number;
      case FLOAT -> text -> new Value.Float32(Float.parseFloat(ascii(text)));
      case DOUBLE -> text -> new Value.Float64(Double.parseDouble(ascii(text)));
      case BITS -> text -> Value.number(new BigDecimal(new BigInteger("0" + ascii(text), 2)));
      case PADDED_TEXT -> text -> new Value.Text(text).unpadded();
      case JSON -> Value.Json::new;
      case BYTES -> text -> new Value.Bytes(PGbytea.toBytes(text));
      case UUID -> text -> new Value.Uuid(UUID.fromString(ascii(text)));
      case DATE -> text -> TemporalText.midnightAsDate(MomentText.timestamp(text));
      case TIMESTAMP -> MomentText::timestamp;
      case TIME -> MomentText::time;
      case INTERVAL -> PostgreSqlValues::interval;
      case ARRAY -> {
        Parser element = parser(type.element());
        yield text -> ArrayText.parse(text, element);
      }
      default -> Value.Text::new;
    };
  }

  private static Value number(byte[] text) {
    if (text[text.length - 1] > '9') {
      // NaN or an infinity.
      return new Value.Float64(Double.parseDouble(ascii(text)));
    }
    if (text.length > LONG_DIGITS) {
      return Value.number(new BigDecimal(ascii(text)));
    }
    long unscaled = 0;
    int scale = 0;
    for (int i = text[0] == '-' ? 1 : 0; i < text.length; i++) {
      if (text[i] == '.') {
        scale = text.length - 1 - i;
      } else {
        unscaled = unscaled * 10 + Objects.checkIndex(text[i] - '0', 10);
      }
    }
    return Value.number(text[0] == '-' ? -unscaled : unscaled, scale);
  }

  // An infinite interval, or one of over 292 years' hours, equals only its like.
  private static Value interval(byte[] text) {
    Value interval = TemporalText.interval(ascii(text));
    return interval != null ? interval : new Value.Tagged("interval", new Value.Text(text));
  }

  private static String ascii(byte[] text) {
    return new String(text, US_ASCII);
  }
}
