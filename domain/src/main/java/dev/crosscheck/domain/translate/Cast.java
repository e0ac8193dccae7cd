package dev.crosscheck.domain.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.equality.Conversion;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueTypes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column as the type that {@code customSchema} declares. A value that does not convert
 * exactly is marked, and then differs from every value of that type.
 *
 * @param bound what an exact number's magnitude must stay below; null for other types
 */
public record Cast(ColumnType type, @Nullable BigDecimal bound) implements Translator {
  private static final String UNCONVERTED = "unconverted";

  @Override
  public ColumnType resultType(ColumnType input) {
    return type;
  }

  @Override
  public Value apply(Value value, ColumnType input) {
    if (value == Value.NULL) {
      return value;
    }
    Value converted = Conversion.toward(type, prepare(value, input));
    return ValueTypes.holds(type, converted) && fits(converted)
        ? converted
        : new Value.Tagged(UNCONVERTED, value);
  }

  /** Whether every value stays as it is, or is only marked. */
  public boolean keepsValues(ColumnType input) {
    return input.family() == type.family()
        || (input.is(Family.INTEGER, Family.DECIMAL) && type.is(Family.INTEGER, Family.DECIMAL));
  }

  /** The value as it was before a cast marked it. */
  public static Value unmark(Value value) {
    return value instanceof Value.Tagged marked && marked.tag().equals(UNCONVERTED)
        ? marked.content()
        : value;
  }

  // The conversions that a user may ask for, but that no rule makes unasked.
  private Value prepare(Value value, ColumnType input) {
    if (type.is(Family.TEXT, Family.PADDED_TEXT)) {
      if (value instanceof Value.Bytes bytes) {
        Value.Text decoded = Value.text(new String(bytes.bytes(), UTF_8));
        return Arrays.equals(decoded.bytes(), bytes.bytes()) ? decoded : value;
      }
      return value instanceof Value.Text ? value : Value.text(PlainText.of(value, input));
    } else if (type.is(Family.BYTES) && value instanceof Value.Text text) {
      return new Value.Bytes(text.bytes());
    } else if (type.is(Family.BOOLEAN) && value instanceof Value.Text text) {
      return Objects.requireNonNullElse(Value.Bool.parse(text.string()), value);
    }
    return value;
  }

  private boolean fits(Value value) {
    BigDecimal number = Numbers.exact(value);
    if (number == null || bound == null) {
      return true;
    }
    boolean smallestInteger = type.is(Family.INTEGER) && number.negate().compareTo(bound) == 0;
    return number.scale() <= type.scale() && (number.abs().compareTo(bound) < 0 || smallestInteger);
  }
}
