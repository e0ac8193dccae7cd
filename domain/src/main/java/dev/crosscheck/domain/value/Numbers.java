package dev.crosscheck.domain.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moves numbers between exact, floating and written forms without losing anything unnoticed. */
public final class Numbers {
  // Longer than the exact expansion of any double; parsing time grows with the square of length.
  private static final int LONGEST_SPELLING = 2000;
  private static final int LARGEST_EXPONENT = 200_000;

  private Numbers() {}

  /** The value of an Int or Decimal; otherwise null. */
  public static @Nullable BigDecimal exact(Value value) {
    if (value instanceof Value.Int number) {
      return BigDecimal.valueOf(number.value());
    }
    return value instanceof Value.Decimal number ? number.value() : null;
  }

  /** The value of any finite number, a float or double by its shortest spelling; otherwise null. */
  public static @Nullable BigDecimal finite(Value value) {
    if (value instanceof Value.Float64 number) {
      return Double.isFinite(number.value()) ? shortest(number.value()) : null;
    }
    if (value instanceof Value.Float32 number) {
      return Float.isFinite(number.value()) ? shortest(number.value()) : null;
    }
    return exact(value);
  }

  /** The number that the text spells in ASCII digits, or null. */
  public static @Nullable BigDecimal parse(String text) {
    if (text.isEmpty() || text.length() > LONGEST_SPELLING) {
      return null;
    }
    for (int i = 0; i < text.length(); i++) {
      if ("0123456789.-+eE".indexOf(text.charAt(i)) < 0) {
        return null;
      }
    }
    try {
      BigDecimal number = new BigDecimal(text);
      return Math.abs((long) number.scale()) > LARGEST_EXPONENT ? null : number;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  // Java 17's own toString sometimes gives a digit too many.
  public static BigDecimal shortest(double value) {
    int digits = Math.abs(value) < Double.MIN_NORMAL ? 1 : 15;
    return shortest(new BigDecimal(value), digits, rounded -> rounded.doubleValue() == value);
  }

  public static BigDecimal shortest(float value) {
    int digits = Math.abs(value) < Float.MIN_NORMAL ? 1 : 6;
    return shortest(new BigDecimal(value), digits, rounded -> rounded.floatValue() == value);
  }

  private static BigDecimal shortest(BigDecimal exact, int digits, Predicate<BigDecimal> isSame) {
    for (int precision = digits; ; precision++) {
      BigDecimal rounded = exact.round(new MathContext(precision, RoundingMode.HALF_EVEN));
      if (isSame.test(rounded)) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  /** Whether the float or double nearest to a number gives it back, to its last written digit. */
  public static boolean roundsBack(double nearest, BigDecimal number) {
    if (!Double.isFinite(nearest)) {
      return false;
    }
    // Zeros after the point say nothing, but those before it are digits of a whole number.
    int scale = Math.min(number.scale(), Math.max(0, number.stripTrailingZeros().scale()));
    BigDecimal error = new BigDecimal(nearest).subtract(number).abs();
    return error.compareTo(BigDecimal.valueOf(5, scale + 1)) <= 0;
  }
}
