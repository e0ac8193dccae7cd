package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Restriction;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import dev.crosscheck.spark.parquet.RowGroup.Bounds;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A few ranges of one column that cover every selected row.
 *
 * @param ranges in rising order
 * @param nulls whether NULL is selected too
 */
record Ranges(Field field, List<Range> ranges, boolean nulls) implements Serializable {
  static final int MOST_RANGES = 200;

  /** Both ends belong to it. It is open where the lower is NULL, or the upper is null. */
  record Range(Value low, @Nullable Value high) implements Serializable {}

  static Ranges from(Field field, Value low) {
    return new Ranges(field, List.of(new Range(low, null)), false);
  }

  static Ranges of(Field field, Restriction restriction) {
    return restriction instanceof Restriction.Between between
        ? new Ranges(field, List.of(new Range(between.low(), between.high())), false)
        : around(field, ((Restriction.Among) restriction).values());
  }

  /** Covers the values, and leaves out the widest gaps between them. */
  static Ranges around(Field field, List<Value> values) {
    List<Value> sorted =
        values.stream().filter(value -> value != Value.NULL).sorted(ValueOrder::compare).toList();
    List<Range> ranges = new ArrayList<>();
    int start = 0;
    for (int end : ends(sorted)) {
      ranges.add(new Range(sorted.get(start), sorted.get(end - 1)));
      start = end;
    }
    return new Ranges(field, List.copyOf(ranges), sorted.size() < values.size());
  }

  boolean meet(Bounds bounds) {
    if (nulls && bounds.mayHaveNulls()) {
      return true;
    }
    for (Range range : ranges) {
      if (range.high() == null || ValueOrder.compare(range.high(), bounds.least()) >= 0) {
        return ValueOrder.compare(range.low(), bounds.greatest()) <= 0;
      }
    }
    return false;
  }

  private static SortedSet<Integer> ends(List<Value> sorted) {
    record Gap(int before, double width) {}
    PriorityQueue<Gap> widest = new PriorityQueue<>(Comparator.comparingDouble(Gap::width));
    for (int i = 1; i < sorted.size(); i++) {
      if (!sorted.get(i - 1).equals(sorted.get(i))) {
        double width = distance(sorted.get(i - 1), sorted.get(i));
        if (widest.size() < MOST_RANGES - 1) {
          widest.add(new Gap(i, width));
        } else if (width > widest.element().width()) {
          widest.remove();
          widest.add(new Gap(i, width));
        }
      }
    }
    SortedSet<Integer> ends = new TreeSet<>();
    widest.forEach(gap -> ends.add(gap.before()));
    if (!sorted.isEmpty()) {
      ends.add(sorted.size());
    }
    return ends;
  }

  /** Rough: it only decides which gaps are worth a range. */
  private static double distance(Value low, Value high) {
    if (low instanceof Value.ByteString a && high instanceof Value.ByteString b) {
      return 1.0 / (2 + Arrays.mismatch(a.bytes(), b.bytes()));
    }
    return Math.abs(place(high) - place(low));
  }

  private static double place(Value value) {
    if (value instanceof Value.Int number) {
      return (double) number.value();
    } else if (value instanceof Value.Decimal number) {
      return number.value().doubleValue();
    } else if (value instanceof Value.Uuid uuid) {
      return (double) (uuid.value().getMostSignificantBits() >>> 1);
    } else if (value instanceof Value.Time time) {
      return (double) time.nanos();
    }
    return TemporalText.dateAsMidnight(value) instanceof Value.Timestamp at
        ? (double) at.epochSecond()
        : 0;
  }
}
