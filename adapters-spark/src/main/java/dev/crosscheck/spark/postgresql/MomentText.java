package dev.crosscheck.spark.postgresql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import java.time.Duration;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;

/**
 * Reads a date or time such as {@code 0044-03-15 12:00:00.5+00 BC}. The driver's own parser makes a
 * String and a Calendar for each, and has no value for infinity or 24:00.
 */
final class MomentText {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long NANOS_PER_DAY = Duration.ofDays(1).toNanos();

  private final byte[] text;
  private int at;

  private MomentText(byte[] text) {
    this.text = text;
  }

  static Value timestamp(byte[] text) {
    if (text[text.length - 1] == 'y') {
      return requireNonNull(TemporalText.timestamp(new String(text, US_ASCII)));
    }
    MomentText reader = new MomentText(text);
    int year = reader.number();
    int month = reader.numberAfter('-');
    int day = reader.numberAfter('-');
    long nanos = reader.skip(' ') && !reader.skip('B') ? reader.clock() - reader.offset() : 0;
    LocalDate date = LocalDate.of(text[text.length - 1] == 'C' ? 1 - year : year, month, day);
    long seconds =
        TimeUnit.DAYS.toSeconds(date.toEpochDay()) + Math.floorDiv(nanos, NANOS_PER_SECOND);
    return new Value.Timestamp(seconds, (int) Math.floorMod(nanos, NANOS_PER_SECOND));
  }

  /** A time with a zone becomes that time in UTC. */
  static Value time(byte[] text) {
    MomentText reader = new MomentText(text);
    long clock = reader.clock();
    long offset = reader.offset();
    return new Value.Time(offset == 0 ? clock : Math.floorMod(clock - offset, NANOS_PER_DAY));
  }

  private long clock() {
    long seconds = number() * 3600L + numberAfter(':') * 60L + numberAfter(':');
    long nanos = seconds * NANOS_PER_SECOND;
    if (skip('.')) {
      for (long unit = NANOS_PER_SECOND / 10; isAtDigit(); unit /= 10) {
        nanos += (text[at++] - '0') * unit;
      }
    }
    return nanos;
  }

  private long offset() {
    return skip('+') ? clock() : skip('-') ? -clock() : 0;
  }

  private int numberAfter(char separator) {
    return skip(separator) ? number() : 0;
  }

  private int number() {
    int number = 0;
    while (isAtDigit()) {
      number = number * 10 + text[at++] - '0';
    }
    return number;
  }

  private boolean isAtDigit() {
    return at < text.length && text[at] >= '0' && text[at] <= '9';
  }

  private boolean skip(char expected) {
    boolean found = at < text.length && text[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
