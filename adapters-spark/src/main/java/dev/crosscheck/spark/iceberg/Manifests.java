package dev.crosscheck.spark.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/**
 * Lists a snapshot's files. Manifests never change, so a later scan reads only the new ones.
 *
 * <p>Iceberg's own scan also weighs every delete file against every data file, which takes time
 * that grows with their product, and loses deletes where it misreads a UUID column's bounds.
 */
final class Manifests {
  private final Map<String, List<DataFile>> dataFiles = new ConcurrentHashMap<>();
  private final Map<String, List<DeleteFile>> deleteFiles = new ConcurrentHashMap<>();
  private final Set<Integer> columnsWithBounds = new HashSet<>();

  /** The data files that may hold a selected row, and all delete files. */
  record Listing(List<DataFile> data, List<DeleteFile> deletes) {}

  Listing list(BaseTable table, @Nullable Snapshot snapshot, FileIO io, Pruning pruning) {
    if (snapshot == null) {
      return new Listing(List.of(), List.of());
    }
    List<ManifestFile> all = snapshot.allManifests(io);
    requireSome(snapshot, all);
    Set<String> current = all.stream().map(ManifestFile::path).collect(Collectors.toSet());
    dataFiles.keySet().retainAll(current);
    deleteFiles.keySet().retainAll(current);
    if (columnsWithBounds.addAll(pruning.columnIds())) {
      dataFiles.clear();
    }
    Set<Integer> columns = Set.copyOf(columnsWithBounds);

    List<ManifestFile> data = snapshot.dataManifests(io).stream().filter(pruning::keeps).toList();
    return new Listing(
        read(
                data,
                dataFiles,
                manifest -> ManifestFiles.read(manifest, io, table.specs()),
                file -> file.copyWithStats(columns))
            .filter(pruning::keeps)
            .toList(),
        read(
                snapshot.deleteManifests(io),
                deleteFiles,
                manifest -> ManifestFiles.readDeleteManifest(manifest, io, table.specs()),
                file -> file.copyWithStats(Set.of(MetadataColumns.DELETE_FILE_PATH.fieldId())))
            .toList());
  }

  void forget() {
    dataFiles.clear();
    deleteFiles.clear();
  }

  private static <F extends ContentFile<F>> Stream<F> read(
      List<ManifestFile> manifests,
      Map<String, List<F>> known,
      Function<ManifestFile, ManifestReader<F>> open,
      UnaryOperator<F> trim) {
    List<ManifestFile> unread =
        manifests.stream().filter(manifest -> !known.containsKey(manifest.path())).toList();
    List<List<F>> listed = Parallel.map(unread, manifest -> read(manifest, open, trim));
    for (int i = 0; i < unread.size(); i++) {
      known.put(unread.get(i).path(), listed.get(i));
    }
    return manifests.stream().map(ManifestFile::path).map(known::get).flatMap(List::stream);
  }

  private static <F extends ContentFile<F>> List<F> read(
      ManifestFile manifest,
      Function<ManifestFile, ManifestReader<F>> open,
      UnaryOperator<F> trim) {
    List<F> files = new ArrayList<>();
    try (ManifestReader<F> reader = open.apply(manifest)) {
      reader.forEach(file -> files.add(trim.apply(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Avro's reader takes a file that is cut short for a shorter one.
    if (manifest.addedFilesCount() != null
        && manifest.existingFilesCount() != null
        && files.size() < manifest.addedFilesCount() + manifest.existingFilesCount()) {
      throw new IllegalStateException("the manifest " + manifest.path() + " is cut short");
    }
    return files;
  }

  private static void requireSome(Snapshot snapshot, List<ManifestFile> manifests) {
    if (manifests.isEmpty()
        && snapshot.summary() != null
        && PropertyUtil.propertyAsLong(snapshot.summary(), SnapshotSummary.TOTAL_DATA_FILES_PROP, 0)
            > 0) {
      throw new IllegalStateException(
          "the manifest list " + snapshot.manifestListLocation() + " is cut short");
    }
  }
}
