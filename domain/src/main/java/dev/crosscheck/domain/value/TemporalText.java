package dev.crosscheck.domain.value;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and intervals as ISO 8601 and SQL databases spell them. */
public final class TemporalText {
  private static final String CLOCK = "(\\d{1,3}):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,9})0*)?)?";
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "([+-]?\\d{4,7})-(\\d\\d)-(\\d\\d)(?:[T ]"
              + CLOCK
              + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d){0,2})?)?");
  private static final Pattern TIME = Pattern.compile("(-?)" + CLOCK + "(?:Z|\\+00(?::?00)?)?");
  private static final Pattern INTERVAL = Pattern.compile("(P[^T]*)(T.+)?");
  private static final long SECONDS_PER_DAY = 86_400;

  private TemporalText() {}

  /** A Timestamp (in UTC unless the text has an offset), an OffCalendar, or null if neither. */
  public static @Nullable Value timestamp(String text) {
    if (text.equals("infinity") || text.equals("-infinity")) {
      return new Value.OffCalendar(text);
    }
    Matcher parts = TIMESTAMP.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    try {
      LocalTime clock =
          LocalTime.of(number(parts, 4), number(parts, 5), number(parts, 6), nanos(parts, 7));
      String zone = parts.group(8);
      int offset = zone == null || zone.equals("UTC") ? 0 : ZoneOffset.of(zone).getTotalSeconds();
      Value value = timestamp(number(parts, 1), number(parts, 2), number(parts, 3), clock);
      return value instanceof Value.Timestamp at
          ? new Value.Timestamp(at.epochSecond() - offset, at.nano())
          : value;
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** As {@link #timestamp(String)}, but null for a text that names its zone. */
  public static @Nullable Value wallClock(String text) {
    Matcher parts = TIMESTAMP.matcher(text);
    return parts.matches() && parts.group(8) == null ? timestamp(text) : null;
  }

  /** A Timestamp, or an OffCalendar if the calendar has no such day. */
  public static Value timestamp(int year, int month, int day, LocalTime clock) {
    if (month < 1 || month > 12 || day < 1 || day > LocalDate.of(year, month, 1).lengthOfMonth()) {
      String date = String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day);
      return new Value.OffCalendar(
          clock.equals(LocalTime.MIDNIGHT) ? date : date + " " + clock(clock.toNanoOfDay()));
    }
    return Value.Timestamp.of(LocalDate.of(year, month, day).atTime(clock));
  }

  /** As {@link #timestamp(String)}, but a midnight becomes its Date. */
  public static @Nullable Value date(String text) {
    Value value = timestamp(text);
    return value == null ? null : midnightAsDate(value);
  }

  public static Value midnightAsDate(Value value) {
    return value instanceof Value.Timestamp at
            && at.nano() == 0
            && at.epochSecond() % SECONDS_PER_DAY == 0
        ? new Value.Date(at.epochSecond() / SECONDS_PER_DAY)
        : value;
  }

  public static Value dateAsMidnight(Value value) {
    return value instanceof Value.Date date
        ? new Value.Timestamp(date.epochDay() * SECONDS_PER_DAY, 0)
        : value;
  }

  /** A Time, which may be negative or past 24 hours, or null. */
  public static @Nullable Value time(String text) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches() || number(parts, 3) > 59 || number(parts, 4) > 59) {
      return null;
    }
    long seconds = number(parts, 2) * 3600L + number(parts, 3) * 60L + number(parts, 4);
    long nanos = seconds * 1_000_000_000 + nanos(parts, 5);
    return new Value.Time(text.startsWith("-") ? -nanos : nanos);
  }

  /** An Interval from text like {@code P1Y2M3DT4H5M6.7S}, or null. */
  public static @Nullable Value interval(String text) {
    Matcher parts = INTERVAL.matcher(text);
    if (!parts.matches() || text.equals("P")) {
      return null;
    }
    try {
      Period days = "P".equals(parts.group(1)) ? Period.ZERO : Period.parse(parts.group(1));
      long nanos = parts.group(2) == null ? 0 : Duration.parse("P" + parts.group(2)).toNanos();
      return new Value.Interval(
          Math.addExact(Math.multiplyExact(days.getYears(), 12), days.getMonths()),
          days.getDays(),
          nanos);
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  /** Spells a time as {@code -30:00:00.5}. */
  public static String clock(long nanos) {
    long seconds = Math.abs(nanos) / 1_000_000_000;
    BigDecimal fraction = BigDecimal.valueOf(Math.abs(nanos) % 1_000_000_000, 9);
    return String.format(
        Locale.ROOT,
        "%s%02d:%02d:%02d%s",
        nanos < 0 ? "-" : "",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60,
        fraction.stripTrailingZeros().toPlainString().substring(1));
  }

  private static int number(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static int nanos(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits + "0".repeat(9 - digits.length()));
  }
}
