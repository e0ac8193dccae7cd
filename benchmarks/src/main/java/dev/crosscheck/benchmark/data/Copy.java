package dev.crosscheck.benchmark.data;

import java.util.List;
import java.util.Locale;

/** How a table's copy was written. Each has the planted {@link Faults}. */
public enum Copy {
  /** Appended to Iceberg. */
  PLAIN,
  /** The plain copy after 200 uncompacted commits that each upsert 2,000 random keys. */
  UPSERTED,
  /** Once twice as large; equality deletes removed the surplus and replaced every other row. */
  DELETE_KEYS,
  /** Every {@code updated_at} is nine hours late. */
  WRONG_COLUMN,
  /** Personal columns hold salted hashes. */
  HASHED,
  /** Every version of every row, as Iceberg's Kafka Connect sink appends them. */
  CHANGE_LOG,
  /** A second table on the source's server. */
  DATABASE;

  public static final List<String> HASHED_COLUMNS = List.of("email", "address");
  public static final String SALT = "pepper-and-salt";

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
