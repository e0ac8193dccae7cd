package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.error.CheckException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** Reads a table's line of snapshots. */
final class Snapshots {
  private static final int RECENT_COMMITS = 20;
  private static final List<String> FILE_COUNTS =
      List.of(
          SnapshotSummary.ADDED_FILES_PROP,
          SnapshotSummary.DELETED_FILES_PROP,
          SnapshotSummary.ADDED_DELETE_FILES_PROP,
          SnapshotSummary.REMOVED_DELETE_FILES_PROP);

  private Snapshots() {}

  /** The snapshot that an ID, tag or branch names. */
  static Snapshot find(BaseTable table, String version, String label) {
    Snapshot snapshot = table.snapshot(version);
    if (snapshot == null
        && version.matches("-?\\d+")
        && new BigInteger(version).bitLength() < Long.SIZE) {
      snapshot = table.snapshot(Long.parseLong(version));
    }
    if (snapshot == null) {
      throw new CheckException(
          "versionAsOf: %s has no snapshot, tag or branch '%s'; it may have expired. Its tags and branches are %s"
              .formatted(
                  label, version, table.refs().keySet().stream().sorted().limit(20).toList()));
    }
    return snapshot;
  }

  /** As in Spark, a branch has the table's columns, and a snapshot or tag those of its time. */
  static Schema schemaOf(BaseTable table, String version, Snapshot snapshot) {
    SnapshotRef ref = table.refs().get(version);
    return ref != null && ref.isBranch()
        ? table.schema()
        : SnapshotUtil.schemaFor(table, snapshot.snapshotId());
  }

  /** The times of the latest commits that changed rows, oldest first. */
  static List<Instant> dataCommits(BaseTable table, @Nullable Snapshot newest) {
    return lineage(table, newest)
        .filter(Snapshots::changesRows)
        .limit(RECENT_COMMITS)
        .map(snapshot -> Instant.ofEpochMilli(snapshot.timestampMillis()))
        .sorted()
        .toList();
  }

  /** False only where every commit since the older snapshot is known to have kept the rows. */
  static boolean changedSince(BaseTable table, @Nullable Snapshot older) {
    Snapshot newest = table.currentSnapshot();
    if (older == null || newest == null) {
      return older != null || newest != null;
    }
    Long olderId = older.snapshotId();
    return newest.snapshotId() != olderId
        && lineage(table, newest)
            .takeWhile(snapshot -> !changesRows(snapshot))
            .noneMatch(snapshot -> olderId.equals(snapshot.parentId()));
  }

  private static Stream<Snapshot> lineage(BaseTable table, @Nullable Snapshot newest) {
    return Stream.iterate(
        newest,
        Objects::nonNull,
        snapshot -> snapshot.parentId() == null ? null : table.snapshot(snapshot.parentId()));
  }

  /** Compaction does not, nor do the empty commits by which an idle Flink job marks its place. */
  private static boolean changesRows(Snapshot snapshot) {
    if (DataOperations.REPLACE.equals(snapshot.operation())) {
      return false;
    }
    Map<String, String> summary = snapshot.summary();
    // Counts are optional, so their absence tells something only where the writer keeps totals.
    return summary == null
        || !summary.containsKey(SnapshotSummary.TOTAL_DATA_FILES_PROP)
        || FILE_COUNTS.stream().anyMatch(count -> !summary.getOrDefault(count, "0").equals("0"));
  }
}
