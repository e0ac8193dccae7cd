package dev.crosscheck.spark.sql;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column, and what the server can be trusted to do with its values.
 *
 * @param sql its quoted name
 * @param fetch the expression that is selected to read it
 */
public record SqlColumn(
    String name, ColumnType type, boolean nullable, String sql, String fetch, Search search)
    implements Serializable {

  /** Each promises all that the ones before it do. */
  public enum Order {
    /** A value that was read and is bound again might not compare as the stored one does. */
    NONE,
    /** It does, so that ranges can share out the rows. */
    COMPARED,
    /** ORDER BY agrees with the comparisons, so that reading can go on after any row. */
    SORTED,
    /** It is {@link dev.crosscheck.domain.value.ValueOrder}, and not some collation's order. */
    BY_VALUE
  }

  /**
   * How to search by a column.
   *
   * @param findable whether equality with a bound value finds every row that reads as that value
   * @param placeholder stands for one bound value
   * @param position what to read and bind for ranges, where the column's own values will not do
   * @param lastPosition of an ENUM, whose ranges are lists of positions; otherwise 0
   */
  public record Search(
      boolean findable,
      Order order,
      String placeholder,
      @Nullable SqlColumn position,
      int lastPosition)
      implements Serializable {
    public static final Search NONE = new Search(false, Order.NONE, "?", null, 0);

    public static Search of(Order order) {
      return of(order, "?");
    }

    public static Search of(Order order, String placeholder) {
      return new Search(true, order, placeholder, null, 0);
    }
  }

  /** An expression that gives a whole number. */
  public static SqlColumn number(String expression) {
    ColumnType type = ColumnType.of(Family.INTEGER, "bigint", 0);
    return new SqlColumn(expression, type, false, expression, expression, Search.NONE);
  }

  /** The column as ranges use it. */
  SqlColumn ranged() {
    return requireNonNullElse(search.position(), this);
  }

  boolean hasOrder(Order least) {
    return search.order().compareTo(least) >= 0;
  }

  SqlColumn aggregated(String function) {
    return new SqlColumn(name, type, true, sql, function + "(" + sql + ")", search);
  }
}
