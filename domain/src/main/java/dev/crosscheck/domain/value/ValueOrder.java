package dev.crosscheck.domain.value;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Orders values of one kind as their meaning does: NULL first, and text by code point. */
public final class ValueOrder {
  private ValueOrder() {}

  public static int compare(List<Value> left, List<Value> right) {
    return compare(left, right, ValueOrder::compare);
  }

  /** Lists order by the first pair of values that {@code byValue} tells apart. */
  public static int compare(List<Value> left, List<Value> right, Comparator<Value> byValue) {
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order = byValue.compare(left.get(i), right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  public static int compare(Value left, Value right) {
    if (left instanceof Value.Int a && right instanceof Value.Int b) {
      return Long.compare(a.value(), b.value());
    }
    if (left == Value.NULL || right == Value.NULL) {
      return Boolean.compare(left != Value.NULL, right != Value.NULL);
    }
    if (TemporalText.dateAsMidnight(left) instanceof Value.Timestamp a
        && TemporalText.dateAsMidnight(right) instanceof Value.Timestamp b) {
      int order = Long.compare(a.epochSecond(), b.epochSecond());
      return order != 0 ? order : Integer.compare(a.nano(), b.nano());
    }
    if (left.getClass() != right.getClass() || Numbers.finite(left) != null) {
      return compareAcrossKinds(left, right);
    }
    if (left instanceof Value.ByteString a && right instanceof Value.ByteString b) {
      return Arrays.compareUnsigned(a.bytes(), b.bytes());
    } else if (left instanceof Value.Time a && right instanceof Value.Time b) {
      return Long.compare(a.nanos(), b.nanos());
    } else if (left instanceof Value.Array a && right instanceof Value.Array b) {
      return compare(a.elements(), b.elements());
    } else if (left instanceof Value.Tagged a && right instanceof Value.Tagged b) {
      int order = a.tag().compareTo(b.tag());
      return order != 0 ? order : compare(a.content(), b.content());
    }
    return Numbers.finite(right) != null ? 1 : ValueText.of(left).compareTo(ValueText.of(right));
  }

  /** Whether the two values' order has a meaning, rather than only being fixed. */
  public static boolean areAlike(Value left, Value right) {
    return left == Value.NULL
        || right == Value.NULL
        || left.getClass() == right.getClass()
        || (isTime(left) && isTime(right))
        || (Numbers.finite(left) != null && Numbers.finite(right) != null);
  }

  private static boolean isTime(Value value) {
    return ValueTypes.of(value).is(ColumnType.Family.DATE, ColumnType.Family.TIMESTAMP);
  }

  private static int compareAcrossKinds(Value left, Value right) {
    BigDecimal a = Numbers.finite(left);
    BigDecimal b = Numbers.finite(right);
    return a != null && b != null ? a.compareTo(b) : rank(left).compareTo(rank(right));
  }

  // Numbers come first, zero dates before real ones, and infinity after them.
  private static String rank(Value value) {
    if (value instanceof Value.OffCalendar date) {
      return date.text().equals("infinity") ? "3" : "1";
    }
    if (TemporalText.dateAsMidnight(value) instanceof Value.Timestamp) {
      return "2";
    }
    return Numbers.finite(value) != null ? "0" : value.getClass().getName();
  }
}
