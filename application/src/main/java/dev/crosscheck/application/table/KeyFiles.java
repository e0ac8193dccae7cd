package dev.crosscheck.application.table;

import dev.crosscheck.domain.value.ColumnType;
import java.util.List;

/** Finds the files that list a {@code keybased} check's keys. */
public interface KeyFiles {
  /**
   * The data files at a path, which is a file or a folder; at least one.
   *
   * @param keyNames for each key column the names that it may go by, the source's first
   */
  List<KeyFile> open(String path, List<List<String>> keyNames);

  /**
   * One list of keys.
   *
   * @param types of the key's columns in this file; all TEXT for a CSV
   * @param typedByHand whether it is a CSV, whose text may be spelled as spreadsheets do
   * @param fromDifferences whether an earlier check wrote it, so that its keys are translated
   * @param splits whose cursors give the key's columns in key order
   */
  record KeyFile(
      String name,
      List<ColumnType> types,
      boolean typedByHand,
      boolean fromDifferences,
      long estimatedKeys,
      List<Split> splits) {}
}
