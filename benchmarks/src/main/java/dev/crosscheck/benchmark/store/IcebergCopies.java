package dev.crosscheck.benchmark.store;

import dev.crosscheck.benchmark.data.Copy;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.benchmark.data.Range;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.iceberg.Table;

/** Writes each kind of {@link Copy} into a namespace of that name. */
final class IcebergCopies {
  private static final int UPSERT_COMMITS = 200;
  private static final int ROWS_PER_UPSERTED_KEY = 2500;
  private static final int DELETE_COMMITS = 20;

  private final Lake lake;
  private final Steps steps;

  IcebergCopies(Lake lake, Steps steps) {
    this.lake = lake;
    this.steps = steps;
  }

  void write(GeneratedTable source, Copy copy) throws Exception {
    switch (copy) {
      case PLAIN -> append(source, copy, source.range(), row -> row);
      case WRONG_COLUMN -> append(source, copy, source.range(), row -> shifted(source, row));
      case HASHED -> append(source, copy, source.range(), row -> hashed(source, row));
      case UPSERTED -> upsert(source);
      case DELETE_KEYS -> deleteEveryKey(source);
      case CHANGE_LOG -> logChanges(source);
      case DATABASE -> {}
    }
  }

  private void append(GeneratedTable source, Copy copy, Range range, UnaryOperator<Object[]> change)
      throws Exception {
    Table table = lake.table(copy.label(), source);
    for (Range piece : range.pieces(GeneratedTable.PIECE_ROWS)) {
      steps.once(
          step(source, copy, "from-" + piece.first()),
          () -> Lake.append(table, source.copiedRows(piece.numbers()).map(change)));
    }
  }

  private void upsert(GeneratedTable source) throws Exception {
    Table table = onPlainFiles(source, Copy.UPSERTED);
    Range range = source.range();
    long keys = Math.max(1, range.size() / ROWS_PER_UPSERTED_KEY);
    for (int commit = 0; commit < UPSERT_COMMITS; commit++) {
      long[] ids =
          new SplittableRandom(commit)
              .longs(range.first(), range.last() + 1)
              .distinct()
              .limit(keys)
              .toArray();
      steps.once(
          step(source, Copy.UPSERTED, "commit-" + commit),
          () -> Lake.replace(table, Arrays.stream(ids), source.copiedRows(Arrays.stream(ids))));
    }
  }

  /** Each commit's keys span the table, so that no delete file can be pruned. */
  private void deleteEveryKey(GeneratedTable source) throws Exception {
    Table table = onPlainFiles(source, Copy.DELETE_KEYS);
    long last = source.range().last();
    append(source, Copy.DELETE_KEYS, new Range(last + 1, 2 * last), row -> row);
    for (int commit = 0; commit < DELETE_COMMITS; commit++) {
      long[] ids =
          LongStream.iterate(commit + 1, id -> id <= 2 * last, id -> id + DELETE_COMMITS).toArray();
      steps.once(
          step(source, Copy.DELETE_KEYS, "commit-" + commit),
          () ->
              Lake.replace(
                  table,
                  Arrays.stream(ids),
                  source.copiedRows(Arrays.stream(ids).filter(id -> id <= last))));
    }
  }

  private void logChanges(GeneratedTable source) throws Exception {
    Table table = lake.table(Copy.CHANGE_LOG.label(), source, ChangeLog.METADATA);
    var log = new ChangeLog(source);
    steps.once(step(source, Copy.CHANGE_LOG, "snapshot"), () -> Lake.append(table, log.snapshot()));
    steps.once(step(source, Copy.CHANGE_LOG, "changes"), () -> Lake.append(table, log.changes()));
  }

  private Table onPlainFiles(GeneratedTable source, Copy copy) throws Exception {
    write(source, Copy.PLAIN);
    Table table = lake.table(copy.label(), source);
    steps.once(
        step(source, copy, "shared"),
        () -> Lake.share(lake.table(Copy.PLAIN.label(), source), table));
    return table;
  }

  private static Object[] shifted(GeneratedTable source, Object[] row) {
    int column = source.indexOf("updated_at");
    row[column] = ((OffsetDateTime) row[column]).plusHours(9);
    return row;
  }

  private static Object[] hashed(GeneratedTable source, Object[] row) {
    for (String name : Copy.HASHED_COLUMNS) {
      int column = source.indexOf(name);
      row[column] = DigestUtils.sha256Hex(Copy.SALT + row[column]);
    }
    return row;
  }

  private static String step(GeneratedTable source, Copy copy, String part) {
    return String.join("-", "iceberg", copy.label(), source.name(), part);
  }
}
