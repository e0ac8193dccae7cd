package dev.crosscheck.application.table;

import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Restriction;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read of each row.
 *
 * @param columns distinct, in the order of {@link RowCursor#get}; nested only below a STRUCT or ANY
 * @param key names of the key's columns, all among {@code columns}; empty where there is no key
 * @param splitColumn the job's {@code keyColumn}, which splits a scan where the key has no index
 * @param where a condition in the table's own language
 * @param keepRejected whether rows that fail {@code where} are read too, so that an older version
 *     of their key does not come back to life
 * @param restrictions rows that fail one of these may be left out
 */
public record Read(
    List<ColumnPath> columns,
    List<String> key,
    @Nullable String splitColumn,
    @Nullable String where,
    boolean keepRejected,
    List<Restriction> restrictions)
    implements Serializable {
  public Read {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
    restrictions = List.copyOf(restrictions);
  }

  public Read(
      List<ColumnPath> columns,
      List<String> key,
      @Nullable String splitColumn,
      @Nullable String where,
      boolean keepRejected) {
    this(columns, key, splitColumn, where, keepRejected, List.of());
  }
}
