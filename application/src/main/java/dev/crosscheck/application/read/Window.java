package dev.crosscheck.application.read;

import dev.crosscheck.application.table.Selection;
import dev.crosscheck.domain.equality.Conversion;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.SideColumn;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import dev.crosscheck.domain.value.ValueTypes;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows whose ordering columns, compared in turn, are at or after some values.
 *
 * @param stored whether the values are as this side stores them, rather than key forms
 */
public record Window(List<ColumnPair> columns, List<Value> from, boolean stored)
    implements Serializable {

  private static final long TWO_DAYS = 2 * 86_400;
  private static final BigDecimal MOST_SECONDS = new BigDecimal("1e11");

  /** The rows changed at or after a time; where a side has only dates, those of that whole day. */
  public static Window since(Instant time, List<ColumnPair> changedColumn) {
    ColumnPair pair = changedColumn.get(0);
    Value from = Value.Timestamp.of(time);
    if (pair.source().type().is(ColumnType.Family.DATE)
        || pair.target().type().is(ColumnType.Family.DATE)) {
      Value day = new Value.Date(LocalDate.ofInstant(time, ZoneOffset.UTC).toEpochDay());
      from =
          pair.rule().common().is(ColumnType.Family.DATE) ? day : TemporalText.dateAsMidnight(day);
    }
    return new Window(changedColumn, List.of(from), false);
  }

  /** The same window in key forms, for the other side. */
  public Window inKeyForms(Role owner) {
    List<Value> forms =
        IntStream.range(0, from.size()).mapToObj(i -> orderedForm(owner, i)).toList();
    return new Window(columns, forms, false);
  }

  // A document's numbers and dates keep their own order, though a copy may hold them as text.
  private Value orderedForm(Role owner, int column) {
    SideColumn own = columns.get(column).on(owner);
    return own.type().is(ColumnType.Family.ANY)
        ? own.translate(from.get(column))
        : keyForm(owner, column, from.get(column));
  }

  /** Takes each ordering column's stored value by its place in the window. */
  boolean contains(Role role, IntFunction<Value> row) {
    for (int i = 0; i < from.size(); i++) {
      Value value = stored ? row.apply(i) : keyForm(role, i, row.apply(i));
      if (!stored && value.getClass() != from.get(i).getClass()) {
        value = inTermsOf(from.get(i), value);
      }
      if (!stored && !ValueOrder.areAlike(value, from.get(i))) {
        return true; // Nothing tells on which side of the bound it lies.
      }
      int order = ValueOrder.compare(value, from.get(i));
      if (order != 0) {
        return order > 0;
      }
    }
    return true;
  }

  // A document may hold a time as a number, and as milliseconds so small a one would be before
  // 1974.
  private static Value inTermsOf(Value bound, Value value) {
    BigDecimal number = bound instanceof Value.Timestamp ? Numbers.finite(value) : null;
    return number != null && number.signum() >= 0 && number.compareTo(MOST_SECONDS) < 0
        ? Value.Timestamp.ofMicros(number.movePointRight(6).longValue())
        : Conversion.toward(ValueTypes.of(bound), value);
  }

  /** As much of the window as the table can be asked for. */
  Selection selection(Role role) {
    List<String> names = new ArrayList<>();
    List<Value> bounds = new ArrayList<>();
    for (int i = 0; i < from.size(); i++) {
      Value bound = stored ? from.get(i) : storedBound(role, columns.get(i), from.get(i));
      if (bound == null || bound == Value.NULL) {
        break;
      }
      names.add(columns.get(i).on(role).name());
      bounds.add(bound);
      if (!stored && !isExactBound(role, i, bound)) {
        break;
      }
    }
    return bounds.isEmpty() ? new Selection.All() : new Selection.From(names, bounds);
  }

  /** Whether the selection is the whole of this window, so that the table's own order decides. */
  boolean isAllOf(Role role, Selection selection) {
    int last = from.size() - 1;
    return selection instanceof Selection.From asked
        && asked.values().size() == from.size()
        && (stored || isExactBound(role, last, asked.values().get(last)));
  }

  private boolean isExactBound(Role role, int column, Value bound) {
    return ValueOrder.compare(keyForm(role, column, bound), from.get(column)) == 0;
  }

  private Value keyForm(Role role, int column, Value storedValue) {
    ColumnPair pair = columns.get(column);
    return pair.rule().keyForm(pair.on(role).translate(storedValue));
  }

  private static @Nullable Value storedBound(Role role, ColumnPair pair, Value keyForm) {
    SideColumn column = pair.on(role);
    ColumnType type = column.storedType();
    if (TemporalText.dateAsMidnight(keyForm) instanceof Value.Timestamp at
        && !column.isAsStored()
        && column.isNearStoredTime()) {
      long day = Math.floorDiv(at.epochSecond() - TWO_DAYS, 86_400);
      return Conversion.toward(type, new Value.Date(day));
    } else if (type.is(ColumnType.Family.TEXT, ColumnType.Family.PADDED_TEXT)
        && !(keyForm instanceof Value.Text || keyForm instanceof Value.ObjectId)) {
      return null; // Numbers and times do not sort as their text does.
    }
    return pair.isSearchable(role) ? pair.storedSpelling(role, keyForm) : null;
  }
}
