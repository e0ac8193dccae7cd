package dev.crosscheck.domain.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.Map;

/** Spells values for people, and nested ones as compact JSON. */
public final class ValueText {
  private static final int LONGEST_PLAIN_EXPONENT = 100;

  private ValueText() {}

  public static String of(Value value) {
    if (value instanceof Value.Text || value instanceof Value.Json) {
      return new String(((Value.ByteString) value).bytes(), UTF_8);
    } else if (value instanceof Value.ByteString bytes) {
      return HexFormat.of().formatHex(bytes.bytes());
    } else if (value instanceof Value.Int number) {
      return Long.toString(number.value());
    } else if (value instanceof Value.Decimal number) {
      return spell(number.value());
    } else if (value instanceof Value.Float64 number) {
      return floating(value, number.value());
    } else if (value instanceof Value.Float32 number) {
      return floating(value, number.value());
    } else if (value instanceof Value.Bool bool) {
      return Boolean.toString(bool.value());
    } else if (value instanceof Value.Uuid uuid) {
      return uuid.value().toString();
    } else if (value instanceof Value.Date date) {
      return LocalDate.ofEpochDay(date.epochDay()).toString();
    } else if (value instanceof Value.Timestamp at) {
      LocalDateTime wallClock = at.wallClock();
      return wallClock.toLocalDate()
          + "T"
          + TemporalText.clock(wallClock.toLocalTime().toNanoOfDay());
    } else if (value instanceof Value.OffCalendar date) {
      return date.text();
    } else if (value instanceof Value.Time time) {
      return TemporalText.clock(time.nanos());
    } else if (value instanceof Value.Interval span) {
      String seconds = spell(BigDecimal.valueOf(span.nanos(), 9).stripTrailingZeros());
      return "P" + span.months() + "M" + span.days() + "DT" + seconds + "S";
    } else if (value instanceof Value.Array || value instanceof Value.Struct) {
      return json(value);
    } else if (value instanceof Value.Tagged tagged) {
      return tagged.tag() + "(" + of(tagged.content()) + ")";
    }
    return value == Value.NULL ? "NULL" : "null";
  }

  /** The value as JSON text, in which a text is quoted. */
  public static String json(Value value) {
    StringBuilder out = new StringBuilder(128);
    appendJson(value, out);
    return out.toString();
  }

  private static void appendJson(Value value, StringBuilder out) {
    String separator = "";
    if (value instanceof Value.Struct struct) {
      out.append('{');
      for (Map.Entry<String, Value> field : struct.fields().entrySet()) {
        appendQuoted(field.getKey(), out.append(separator));
        appendJson(field.getValue(), out.append(':'));
        separator = ",";
      }
      out.append('}');
    } else if (value instanceof Value.Array array) {
      out.append('[');
      for (Value element : array.elements()) {
        appendJson(element, out.append(separator));
        separator = ",";
      }
      out.append(']');
    } else if (value instanceof Value.Null) {
      out.append("null");
    } else if (value instanceof Value.Int
        || value instanceof Value.Json
        || value instanceof Value.Bool
        || Numbers.finite(value) != null) {
      out.append(of(value));
    } else {
      appendQuoted(of(value), out);
    }
  }

  private static void appendQuoted(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ') {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else if (c == '"' || c == '\\') {
        out.append('\\').append(c);
      } else {
        out.append(c);
      }
    }
    out.append('"');
  }

  private static String floating(Value value, double number) {
    BigDecimal finite = Numbers.finite(value);
    return finite == null ? Double.toString(number) : spell(finite);
  }

  private static String spell(BigDecimal number) {
    return Math.abs(number.scale()) > LONGEST_PLAIN_EXPONENT
        ? number.toString()
        : number.toPlainString();
  }
}
