package dev.crosscheck.bootstrap.jobfile;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.domain.error.CheckException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Conversions of a field's text. A number or a boolean may be written in quotes or without. */
final class Scalars {
  private Scalars() {}

  static BigDecimal decimal(String text) {
    try {
      BigDecimal number = new BigDecimal(text.strip());
      // Arithmetic on a number such as 1e999999999 would never end.
      if (Math.abs((long) number.scale()) <= 1_000) {
        return number;
      }
    } catch (NumberFormatException e) {
      // Reported below.
    }
    throw new CheckException("'" + text + "' is not a number; write one such as 1500 or 0.01");
  }

  static Long longInteger(String text) {
    return whole(text, BigDecimal::longValueExact);
  }

  static Integer integer(String text) {
    return whole(text, BigDecimal::intValueExact);
  }

  private static <T> T whole(String text, Function<BigDecimal, T> exact) {
    try {
      // In much of the world 1.000 is a thousand.
      if (!text.strip().matches("\\d{1,3}\\.\\d{3}")) {
        return exact.apply(decimal(text));
      }
    } catch (ArithmeticException e) {
      // Reported below.
    }
    throw new CheckException(
        "'" + text + "' is not a whole number, or is too large; write only digits");
  }

  static <T extends Number> T notNegative(T number) {
    if (number.longValue() < 0) {
      throw new CheckException(number + " is negative; give 0 or more");
    }
    return number;
  }

  static Boolean bool(String text) {
    return Boolean.valueOf(Spelling.choose(text, List.of("true", "false")));
  }

  /** An enum's constant, written in lower case with hyphens. */
  static <E extends Enum<E>> Function<String, E> oneOf(Class<E> type) {
    Map<String, E> constants = new LinkedHashMap<>();
    for (E constant : type.getEnumConstants()) {
      constants.put(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'), constant);
    }
    return text -> requireNonNull(constants.get(Spelling.choose(text, constants.keySet())));
  }
}
