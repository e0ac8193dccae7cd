package dev.crosscheck.domain.value;

import dev.crosscheck.domain.value.ColumnType.Family;
import java.util.List;
import java.util.Map;

/** Relates single values to column types, for columns whose type varies by row. */
public final class ValueTypes {
  public static final ColumnType ANY = ColumnType.of(Family.ANY);

  /** A document's dates are in milliseconds. */
  public static final ColumnType DOCUMENT_DATE = ColumnType.of(Family.TIMESTAMP, "timestamp", 3);

  private static final Map<Class<? extends Value>, ColumnType> BY_CLASS =
      Map.ofEntries(
          Map.entry(Value.Bool.class, ColumnType.of(Family.BOOLEAN)),
          Map.entry(Value.Int.class, ColumnType.of(Family.INTEGER)),
          Map.entry(Value.Decimal.class, ColumnType.of(Family.DECIMAL)),
          Map.entry(Value.Float32.class, ColumnType.of(Family.FLOAT)),
          Map.entry(Value.Float64.class, ColumnType.of(Family.DOUBLE)),
          Map.entry(Value.Text.class, ColumnType.of(Family.TEXT)),
          Map.entry(Value.Json.class, ColumnType.of(Family.JSON)),
          Map.entry(Value.Bytes.class, ColumnType.of(Family.BYTES)),
          Map.entry(Value.ObjectId.class, ColumnType.of(Family.OBJECT_ID)),
          Map.entry(Value.Uuid.class, ColumnType.of(Family.UUID)),
          Map.entry(Value.Date.class, ColumnType.of(Family.DATE)),
          Map.entry(Value.Timestamp.class, DOCUMENT_DATE),
          Map.entry(Value.OffCalendar.class, DOCUMENT_DATE),
          Map.entry(Value.Time.class, ColumnType.of(Family.TIME)),
          Map.entry(Value.Interval.class, ColumnType.of(Family.INTERVAL)),
          Map.entry(Value.Array.class, ColumnType.arrayOf(ANY)),
          Map.entry(Value.Struct.class, ColumnType.structOf(List.of())));
  private static final ColumnType OTHER = ColumnType.of(Family.UNSUPPORTED);

  private ValueTypes() {}

  public static ColumnType of(Value value) {
    return BY_CLASS.getOrDefault(value.getClass(), OTHER);
  }

  /** A field that may hold anything, but held only values of one type wherever it was sampled. */
  public static ColumnType anyLike(ColumnType usual) {
    return new ColumnType(Family.ANY, ANY.name(), 0, List.of(new Column("usual", usual)));
  }

  /** The sampled type of such a field; any other type as it is. */
  public static ColumnType usual(ColumnType type) {
    return type.is(Family.ANY) && !type.children().isEmpty() ? type.element() : type;
  }

  /** Whether a reader could give this value for a column of that type, whatever its width. */
  public static boolean holds(ColumnType type, Value value) {
    Family family = of(value).family();
    return value == Value.NULL
        || switch (type.family()) {
          case ANY -> true;
          case INTEGER, BITS ->
              family == Family.INTEGER
                  || (value instanceof Value.Decimal number && number.value().scale() <= 0);
          case DECIMAL ->
              Numbers.exact(value) != null
                  || (value instanceof Value.Float64 number && !Double.isFinite(number.value()));
          case PADDED_TEXT -> family == Family.TEXT;
          case GEOMETRY -> family == Family.BYTES;
          case DATE -> family == Family.DATE || value instanceof Value.OffCalendar;
          default -> family == type.family();
        };
  }
}
