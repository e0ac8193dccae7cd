package dev.crosscheck.domain.equality;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;

/** The part of {@link Conversion} for dates and times, and the integers that stand for them. */
final class TemporalConversion {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long DAYS_OF_A_MILLION_YEARS = 365_000_000;

  private TemporalConversion() {}

  static Value toward(ColumnType type, Value value) {
    if (value instanceof Value.Text text) {
      Value parsed =
          switch (type.family()) {
            case TIME -> TemporalText.time(text.string());
            case INTERVAL -> TemporalText.interval(text.string());
            default -> TemporalText.timestamp(text.string());
          };
      return parsed == null ? value : toward(type, parsed);
    } else if (value instanceof Value.Int number) {
      return fromInteger(type, number);
    }
    return switch (type.family()) {
      case DATE -> TemporalText.midnightAsDate(value);
      case TIMESTAMP -> TemporalText.dateAsMidnight(value);
      default -> value;
    };
  }

  private static Value fromInteger(ColumnType type, Value.Int integer) {
    long count = integer.value();
    long unit = microsPerUnit(type);
    long limit =
        switch (type.family()) {
          case DATE -> DAYS_OF_A_MILLION_YEARS;
          case TIME -> Long.MAX_VALUE / 1000;
          default -> Long.MAX_VALUE / unit;
        };
    if (count > limit || count < -limit) {
      return integer;
    }
    return switch (type.family()) {
      case DATE -> new Value.Date(count);
      case TIME -> new Value.Time(count * 1000);
      case INTERVAL ->
          new Value.Interval(0, (int) (count / MICROS_PER_DAY), count % MICROS_PER_DAY * 1000);
      default -> Value.Timestamp.ofMicros(count * unit);
    };
  }

  /** The integer that stands for a value of the type, rounded down; else the value. */
  static Value toInteger(ColumnType type, Value value) {
    if (value instanceof Value.Date date) {
      return new Value.Int(date.epochDay());
    } else if (value instanceof Value.Time time) {
      return new Value.Int(Math.floorDiv(time.nanos(), 1000));
    } else if (value instanceof Value.Timestamp at && type.family() == Family.TIMESTAMP) {
      long unit = microsPerUnit(type);
      return Value.number(
          BigDecimal.valueOf(at.epochSecond())
              .multiply(BigDecimal.valueOf(1_000_000 / unit))
              .add(BigDecimal.valueOf(at.nano() / 1000 / unit)));
    }
    return value;
  }

  private static long microsPerUnit(ColumnType type) {
    return type.family() == Family.TIMESTAMP && type.scale() <= 3 ? 1000 : 1;
  }
}
