package dev.crosscheck.benchmark.data;

import java.util.Locale;
import java.util.stream.LongStream;

/** Which keys a case checks. All but {@link #FULL} need a table whose key is the row number. */
public enum Scan {
  FULL,
  /** A scattered 1% of the keys, and those of the planted faults. */
  SCATTERED_KEYS,
  /** Four keys for each row, in no order and none beside another. Most are on neither side. */
  MANY_KEYS,
  /** The newest fifth of the rows. */
  NEWEST,
  /** The same rows, by a time that has no index. */
  CHANGED;

  /** Shares no factor with a list's length, so stepping by it visits each position once. */
  private static final long LARGE_PRIME = 2_147_483_647;

  /** The row numbers chosen, which may lie beyond the table. */
  public LongStream numbers(Range table) {
    return switch (this) {
      case FULL -> table.numbers();
      case SCATTERED_KEYS ->
          table
              .numbers()
              .filter(n -> Noise.below(100, -n) == 0 || Faults.isLost(n) || Faults.isAltered(n));
      case MANY_KEYS -> {
        long keys = 4 * table.size();
        yield LongStream.range(0, keys).map(position -> position * LARGE_PRIME % keys * 2 + 1);
      }
      case NEWEST, CHANGED -> newest(table).numbers();
    };
  }

  public static Range newest(Range table) {
    return new Range(table.last() - limit(table) + 1, table.last());
  }

  public static long limit(Range table) {
    return table.size() / 5;
  }

  public boolean listsKeys() {
    return this == SCATTERED_KEYS || this == MANY_KEYS;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
