package dev.crosscheck.spark.postgresql;

import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.SqlColumn;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Values as PostgreSQL takes them. A text is read by the server as its column's type. */
final class PostgreSqlParameters {
  private static final long FIRST_SECOND = Instant.parse("-4713-11-24T00:00:00Z").getEpochSecond();
  private static final long LAST_SECOND = Instant.parse("+294276-12-31T23:59:59Z").getEpochSecond();
  private static final long LAST_DATE_SECOND =
      Instant.parse("+5874897-12-31T00:00:00Z").getEpochSecond();
  private static final int MOST_DIGITS_BEFORE_POINT = 131_072;
  private static final int MOST_DIGITS_AFTER_POINT = 16_383;

  private PostgreSqlParameters() {}

  static @Nullable Serializable of(SqlColumn column, Value value) {
    return switch (column.type().family()) {
      case BOOLEAN -> value instanceof Value.Bool bool ? bool.value() : null;
      case INTEGER -> value instanceof Value.Int number ? number.value() : null;
      case DECIMAL -> numeric(value);
      case TEXT, PADDED_TEXT ->
          value instanceof Value.Text text && text.string().indexOf(0) < 0 ? text.string() : null;
      case BYTES -> value instanceof Value.Bytes bytes ? bytes.bytes() : null;
      case UUID -> value instanceof Value.Uuid uuid ? uuid.value() : null;
      case DATE ->
          TemporalText.midnightAsDate(value) instanceof Value.Timestamp
              ? null
              : moment(value, LAST_DATE_SECOND);
      case TIMESTAMP -> moment(value, LAST_SECOND);
      case TIME ->
          value instanceof Value.Time time
                  && time.nanos() >= 0
                  && time.nanos() <= Duration.ofDays(1).toNanos()
                  && time.nanos() % 1000 == 0
              ? TemporalText.clock(time.nanos())
              : null;
      default -> null;
    };
  }

  private static @Nullable String numeric(Value value) {
    if (value instanceof Value.Float64 special) {
      return Double.isFinite(special.value()) ? null : Double.toString(special.value());
    }
    BigDecimal number = Numbers.exact(value);
    return number != null
            && number.scale() <= MOST_DIGITS_AFTER_POINT
            && (long) number.precision() - number.scale() <= MOST_DIGITS_BEFORE_POINT
        ? number.toPlainString()
        : null;
  }

  private static @Nullable String moment(Value value, long lastSecond) {
    if (value instanceof Value.OffCalendar date) {
      return date.text().endsWith("infinity") ? date.text() : null;
    }
    if (!(TemporalText.dateAsMidnight(value) instanceof Value.Timestamp at)
        || at.epochSecond() < FIRST_SECOND
        || at.epochSecond() > lastSecond
        || at.nano() % 1000 != 0) {
      return null;
    }
    LocalDateTime wallClock = at.wallClock();
    int year = wallClock.getYear();
    return String.format(
        Locale.ROOT,
        "%04d-%02d-%02d %s+00%s",
        year > 0 ? year : 1 - year,
        wallClock.getMonthValue(),
        wallClock.getDayOfMonth(),
        TemporalText.clock(wallClock.toLocalTime().toNanoOfDay()),
        year > 0 ? "" : " BC");
  }
}
