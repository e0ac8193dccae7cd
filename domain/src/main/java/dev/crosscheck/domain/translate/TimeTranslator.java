package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import java.time.ZoneId;

/** The translators of dates and times. None moves a real time by as much as a day. */
public sealed interface TimeTranslator extends Translator {

  private static void require(ColumnType input, Family... families) {
    if (!input.is(families) && !input.is(Family.ANY)) {
      throw new CheckException(
          "it does not take "
              + input.name()
              + "; list it on the side that has the date or time type, or convert the column"
              + " first");
    }
  }

  /** Gives the instant that a wall-clock time names in a zone; the earlier, if it names two. */
  record InZone(ZoneId zone) implements TimeTranslator {
    @Override
    public ColumnType resultType(ColumnType input) {
      require(input, Family.TIMESTAMP, Family.DATE);
      return input.is(Family.DATE) ? ColumnType.of(Family.TIMESTAMP, "timestamp", 0) : input;
    }

    @Override
    public Value apply(Value value, ColumnType input) {
      // A document may hold its time as text.
      Value time =
          value instanceof Value.Text text
              ? TemporalText.wallClock(text.string())
              : TemporalText.dateAsMidnight(value);
      return time instanceof Value.Timestamp at
          ? Value.Timestamp.of(at.wallClock().atZone(zone).toInstant())
          : value;
    }
  }

  /** Drops the digits of a second that are finer than the unit. */
  record Truncate(int unitNanos) implements TimeTranslator {
    @Override
    public ColumnType resultType(ColumnType input) {
      require(input, Family.TIMESTAMP, Family.TIME, Family.DATE);
      return input;
    }

    @Override
    public Value apply(Value value, ColumnType input) {
      if (value instanceof Value.Timestamp at) {
        return new Value.Timestamp(at.epochSecond(), at.nano() - at.nano() % unitNanos);
      }
      return value instanceof Value.Time time
          ? new Value.Time(time.nanos() - time.nanos() % unitNanos)
          : value;
    }
  }

  /** Replaces MySQL's zero dates, and those with a zero month or day. */
  record ZeroDate(boolean asEpoch) implements TimeTranslator {
    @Override
    public ColumnType resultType(ColumnType input) {
      require(input, Family.TIMESTAMP, Family.DATE);
      return input;
    }

    @Override
    public Value apply(Value value, ColumnType input) {
      if (!(value instanceof Value.OffCalendar date && date.text().contains("-00"))) {
        return value;
      } else if (!asEpoch) {
        return Value.NULL;
      }
      return input.is(Family.DATE) ? new Value.Date(0) : new Value.Timestamp(0, 0);
    }
  }
}
