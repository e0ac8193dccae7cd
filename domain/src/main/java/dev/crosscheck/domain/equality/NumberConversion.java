package dev.crosscheck.domain.equality;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of {@link Conversion} whose results are numbers. */
final class NumberConversion {
  private static final double LARGEST_GAPLESS_INTEGER = 0x1p53;
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  private NumberConversion() {}

  static Value toExact(ColumnType type, Value value) {
    if (value instanceof Value.Int || value instanceof Value.Decimal) {
      return value;
    } else if (value instanceof Value.Bool bool) {
      return new Value.Int(bool.value() ? 1 : 0);
    } else if (value instanceof Value.Text text) {
      BigDecimal number = Numbers.parse(text.string());
      return number != null ? Value.number(number) : notFinite(text);
    } else if (value instanceof Value.Float64 number && Double.isFinite(number.value())) {
      return exactOf(number.value());
    } else if (value instanceof Value.Float32 number) {
      return Float.isFinite(number.value())
          ? Value.number(Numbers.shortest(number.value()))
          : new Value.Float64(number.value());
    } else if (value instanceof Value.Bytes bytes && type.family() == Family.BITS) {
      return littleEndian(bytes.bytes());
    }
    return value;
  }

  static Value toDouble(Value value) {
    if (value instanceof Value.Float64) {
      return value;
    } else if (value instanceof Value.Float32 number) {
      return new Value.Float64(number.value());
    }
    BigDecimal number = exactOrSpelled(value);
    if (number == null) {
      return value instanceof Value.Text text ? notFinite(text) : value;
    }
    double nearest = number.doubleValue();
    return hasAtMost(15, number) || Numbers.roundsBack(nearest, number)
        ? new Value.Float64(nearest)
        : value;
  }

  static Value toFloat(Value value) {
    if (value instanceof Value.Float64 number) {
      float nearest = (float) number.value();
      boolean same =
          Double.compare(nearest, number.value()) == 0
              || (Float.isFinite(nearest)
                  && Numbers.shortest(nearest).doubleValue() == number.value());
      return same ? new Value.Float32(nearest) : value;
    }
    BigDecimal number = exactOrSpelled(value);
    if (number == null) {
      return value instanceof Value.Text text && NOT_FINITE.contains(text.string())
          ? toFloat(notFinite(text))
          : value;
    }
    float nearest = number.floatValue();
    return hasAtMost(6, number) || Numbers.roundsBack(nearest, number)
        ? new Value.Float32(nearest)
        : value;
  }

  // So few digits always survive the round trip, which spares nearly every row the proof.
  private static boolean hasAtMost(int digits, BigDecimal number) {
    return number.precision() <= digits && number.scale() >= 0 && number.scale() <= 30;
  }

  private static @Nullable BigDecimal exactOrSpelled(Value value) {
    if (value instanceof Value.Text text) {
      return Numbers.parse(text.string());
    }
    BigDecimal number = Numbers.exact(value);
    // A stored number's closing zeros are digits, unlike those that an exponent in text implies.
    return number != null && number.scale() < 0 ? number.setScale(0) : number;
  }

  private static Value exactOf(double value) {
    if (Math.abs(value) >= LARGEST_GAPLESS_INTEGER) {
      return Value.number(new BigDecimal(value));
    }
    return value == Math.rint(value)
        ? new Value.Int((long) value)
        : Value.number(Numbers.shortest(value));
  }

  private static Value notFinite(Value.Text text) {
    return NOT_FINITE.contains(text.string())
        ? new Value.Float64(Double.parseDouble(text.string()))
        : text;
  }

  private static Value littleEndian(byte[] bytes) {
    if (bytes.length > Long.BYTES) {
      return new Value.Bytes(bytes);
    }
    return Value.unsigned(
        ByteBuffer.wrap(Arrays.copyOf(bytes, Long.BYTES)).order(ByteOrder.LITTLE_ENDIAN).getLong());
  }
}
