package dev.crosscheck.bootstrap.jobfile;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.TypedDate;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations and times as people write them. */
public final class Times {
  private static final Pattern PART =
      Pattern.compile("\\G\\s*(\\d{1,9}(?:\\.\\d{1,9})?)\\s*([a-z]+)");
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private Times() {}

  /** Such as {@code 90s}, {@code 1h30m}, {@code 15 min} or ISO's {@code PT90S}. */
  public static Duration duration(String text) {
    return tryDuration(text)
        .orElseThrow(
            () ->
                new CheckException(
                    "'"
                        + text
                        + "' is not a duration; give a number and a unit, such as 30s, 5m, 24h or 7d"));
  }

  /** A duration; empty for {@code auto}. */
  public static Optional<Duration> lag(String text) {
    return text.strip().equalsIgnoreCase("auto") ? Optional.empty() : Optional.of(duration(text));
  }

  /** A time, in UTC unless it has an offset, or a duration before now. */
  public static Instant since(String text, Instant now) {
    return tryDuration(text)
        .map(now::minus)
        .or(() -> tryTime(text))
        .orElseThrow(
            () ->
                new CheckException(
                    "'"
                        + text
                        + "' is neither a time, year first as in 2024-03-01T02:00:00Z, nor a duration such as 24h"));
  }

  private static Optional<Duration> tryDuration(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    try {
      Optional<Duration> duration =
          lower.startsWith("p") ? Optional.of(Duration.parse(lower)) : sumOfParts(lower);
      return duration.filter(each -> !each.isNegative() && each.compareTo(LONGEST) <= 0);
    } catch (DateTimeException | ArithmeticException e) {
      return Optional.empty();
    }
  }

  private static Optional<Duration> sumOfParts(String text) {
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    Duration sum = Duration.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      BigDecimal millis =
          new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unitMillis(part.group(2))));
      sum = sum.plusMillis(millis.toBigInteger().longValueExact());
    }
    return end > 0 && end == text.length() ? Optional.of(sum) : Optional.empty();
  }

  private static long unitMillis(String unit) {
    return switch (unit) {
      case "ms", "millis", "milliseconds" -> 1;
      case "s", "sec", "secs", "second", "seconds" -> 1_000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000;
      case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
      case "d", "day", "days" -> 86_400_000;
      case "w", "week", "weeks" -> 604_800_000;
      default -> throw new DateTimeException("No such unit");
    };
  }

  private static Optional<Instant> tryTime(String text) {
    return TemporalText.timestamp(TypedDate.toIso(text.strip())) instanceof Value.Timestamp at
        ? Optional.of(Instant.ofEpochSecond(at.epochSecond(), at.nano()))
        : Optional.empty();
  }
}
