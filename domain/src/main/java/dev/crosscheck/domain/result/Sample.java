package dev.crosscheck.domain.result;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One mismatched key, holding only what the job lets a report show.
 *
 * @param key text by key column, in key order, a NULL as {@code NULL}; empty without {@code
 *     showKeys}, and for a table without a key
 * @param columns the columns that differ
 * @param values empty without {@code showValues}
 */
public record Sample(Map<String, String> key, Kind kind, List<String> columns, List<Cell> values)
    implements Serializable {
  public Sample {
    key = Collections.unmodifiableMap(new LinkedHashMap<>(key));
    columns = List.copyOf(columns);
    values = List.copyOf(values);
  }

  /** A column's value on each side, as text; null for NULL, or where the side has no row. */
  public record Cell(String column, @Nullable String source, @Nullable String target)
      implements Serializable {}
}
