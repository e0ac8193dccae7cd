package dev.crosscheck.benchmark.data;

import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A table whose every row follows from its number. Values are in Iceberg's generic form.
 *
 * @param keyBounds SQL literals that cut the key into equal shares, where equal steps from the
 *     lowest key to the highest would not
 */
public record GeneratedTable(
    String name,
    Range range,
    List<Field> fields,
    List<String> key,
    List<String> keyBounds,
    LongFunction<Object[]> generator) {
  /** Every table has this integer column, which the altered rows differ in. */
  public static final String ALTERED_COLUMN = "qty";

  /** Every table has this JSON column. */
  public static final String JSON_COLUMN = "attrs";

  /** The most connections that either side of a benchmark opens to a large table. */
  public static final int PARTITIONS = 10;

  /** What is loaded at a time, which is also the size of a file in Iceberg. */
  public static final int PIECE_ROWS = 1_000_000;

  public Object[] row(long number) {
    return generator.apply(number);
  }

  /** The row in the copy: perhaps altered, and every second one with JSON as a binlog spells it. */
  public Object[] copiedRow(long number) {
    Object[] row = row(number);
    if (Faults.isAltered(number)) {
      int altered = indexOf(ALTERED_COLUMN);
      row[altered] = (Integer) row[altered] + 1;
    }
    if (number % 2 == 0) {
      int json = indexOf(JSON_COLUMN);
      row[json] = ((String) row[json]).replace(" ", "");
    }
    return row;
  }

  /** The rows with these numbers that reached the copy. */
  public Stream<Object[]> copiedRows(LongStream numbers) {
    return numbers.filter(number -> !Faults.isLost(number)).mapToObj(this::copiedRow);
  }

  public int indexOf(String column) {
    for (int index = 0; index < fields.size(); index++) {
      if (fields.get(index).name().equals(column)) {
        return index;
      }
    }
    throw new IllegalArgumentException(name + " has no column " + column);
  }
}
