package dev.crosscheck.application.table;

import dev.crosscheck.domain.value.Value;
import java.util.List;

/**
 * The rows that a scan must hold. It may hold more, and then says so in {@link Scan#exact}. Values
 * are of their column's family, but may lie outside what the column can store.
 */
public sealed interface Selection {
  record All() implements Selection {}

  /** Rows whose columns, compared in turn, are at or after the values; the first is not NULL. */
  record From(List<String> columns, List<Value> values) implements Selection {}

  /** Rows with these keys, in {@link ValueOrder}. Meant for skipping files. */
  record Keys(List<List<Value>> keys) implements Selection {}

  /** Rows of an open table that have one of these top-level fields, in any letter case. */
  record WithAnyField(List<String> fields) implements Selection {}
}
