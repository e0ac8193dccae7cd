package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.plan.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/** A table at one snapshot. Its columns stay those that it had when it was opened. */
final class IcebergTable implements Table {
  private static final int USUAL_COMPRESSION = 4;

  private final String label;
  private final Supplier<BaseTable> loader;
  private final boolean pinned;
  private final IcebergFailures failures;
  private final Schema schema;
  private final Manifests manifests = new Manifests();
  private final Set<String> sharedDeletes = new HashSet<>();
  private BaseTable table;
  private @Nullable Snapshot snapshot;

  IcebergTable(
      String label,
      Supplier<BaseTable> loader,
      @Nullable String version,
      IcebergFailures failures) {
    this.label = label;
    this.loader = loader;
    this.failures = failures;
    pinned = version != null;
    table = loader.get();
    if (version == null) {
      snapshot = table.currentSnapshot();
      schema = table.schema();
    } else {
      snapshot = Snapshots.find(table, version, label);
      schema = Snapshots.schemaOf(table, version, snapshot);
    }
  }

  @Override
  public TableSchema schema() {
    List<String> key =
        schema.columns().stream()
            .filter(column -> schema.identifierFieldIds().contains(column.fieldId()))
            .map(NestedField::name)
            .toList();
    // A part of the key lies inside a struct, where pkColumns cannot reach.
    boolean whole = key.size() == schema.identifierFieldIds().size();
    return new TableSchema(
        label, ColumnTypes.of(schema.asStruct()), whole ? key : List.of(), false);
  }

  @Override
  public synchronized TableSize size() {
    long declared = schema.columns().stream().mapToLong(TypeUtil::estimateSize).sum();
    if (snapshot == null) {
      return new TableSize(0, declared);
    }
    Map<String, String> summary = Objects.requireNonNullElse(snapshot.summary(), Map.of());
    long rows = PropertyUtil.propertyAsLong(summary, SnapshotSummary.TOTAL_RECORDS_PROP, -1);
    long bytes = PropertyUtil.propertyAsLong(summary, SnapshotSummary.TOTAL_FILE_SIZE_PROP, 0);
    long measured = rows > 0 ? USUAL_COMPRESSION * bytes / rows : 0;
    return new TableSize(rows, Math.max(declared, measured));
  }

  @Override
  public boolean evaluatesWhere() {
    return false;
  }

  @Override
  public synchronized Scan scan(Read read, Selection selection) {
    Projection projection = projection(read);
    Pruning pruning = new Pruning(read, selection, schema, table);
    try {
      Storage storage = Storage.of(table, failures);
      Manifests.Listing files = manifests.list(table, snapshot, storage.files(), pruning);
      DeleteIndex deletes = new DeleteIndex(files.deletes(), table, currentSchema());
      List<Piece> pieces = new ArrayList<>();
      for (DataFile file : files.data()) {
        PartitionSpec spec = Objects.requireNonNull(table.specs().get(file.specId()));
        pieces.addAll(Pieces.cut(file, spec, projection.fields(), deletes.of(file)));
      }
      replaceSharedDeletes(deletes.sharedIds());
      List<Split> splits =
          Pieces.pack(pieces).stream()
              .<Split>map(pack -> new FileSplit(storage, projection, pruning.ranges(), pack))
              .toList();
      return new Scan(splits, selection instanceof Selection.All, 0);
    } catch (RuntimeException | LinkageError e) {
      throw failures.ofMetadata(e);
    }
  }

  @Override
  public synchronized Optional<dev.crosscheck.application.table.Snapshot> snapshot() {
    return Optional.of(
        new dev.crosscheck.application.table.Snapshot(
            snapshot == null ? null : Long.toString(snapshot.snapshotId()),
            pinned,
            Snapshots.dataCommits(table, snapshot)));
  }

  @Override
  public synchronized boolean advance() {
    if (pinned) {
      return false;
    }
    BaseTable newest = loader.get();
    if (!Objects.equals(uuid(newest), uuid(table))) {
      throw new CheckException(label + " was dropped and made anew during the check; run it again");
    }
    boolean changed = Snapshots.changedSince(newest, snapshot);
    table = newest;
    snapshot = newest.currentSnapshot();
    return changed;
  }

  @Override
  public synchronized List<String> explain(Read read) {
    if (snapshot == null) {
      return List.of("no snapshot: the table was never written");
    }
    projection(read);
    try {
      Manifests.Listing files =
          manifests.list(
              table,
              snapshot,
              Storage.of(table, failures).files(),
              new Pruning(read, new Selection.All(), schema, table));
      return List.of(
          String.format(
              Locale.ROOT,
              "snapshot %d; data files: %,d, rows: %,d; delete files: %,d, deletes: %,d",
              snapshot.snapshotId(),
              files.data().size(),
              files.data().stream().mapToLong(DataFile::recordCount).sum(),
              files.deletes().size(),
              files.deletes().stream().mapToLong(DeleteFile::recordCount).sum()));
    } catch (RuntimeException | LinkageError e) {
      throw failures.ofMetadata(e);
    }
  }

  @Override
  public synchronized void close() {
    replaceSharedDeletes(Set.of());
    manifests.forget();
  }

  private Projection projection(Read read) {
    Projection projection = Projection.of(read.columns(), schema, label);
    for (Field field : projection.fields()) {
      if (!field.isUnchangedIn(currentSchema())) {
        throw new CheckException(
            "The column '%s' of %s was dropped or changed its type during the check; run it again"
                .formatted(field, label));
      }
    }
    return projection;
  }

  private Schema currentSchema() {
    return pinned ? schema : table.schema();
  }

  private void replaceSharedDeletes(Set<String> current) {
    sharedDeletes.removeAll(current);
    if (!sharedDeletes.isEmpty()) {
      SharedDeletes.release(sharedDeletes);
    }
    sharedDeletes.clear();
    sharedDeletes.addAll(current);
  }

  private static @Nullable String uuid(BaseTable table) {
    return table.operations().current().uuid();
  }
}
