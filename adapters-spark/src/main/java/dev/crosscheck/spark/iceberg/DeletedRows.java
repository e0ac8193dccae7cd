package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Value;
import java.util.List;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.jspecify.annotations.Nullable;

/** Tells which rows of one data file are deleted. */
final class DeletedRows {
  private final Value path;
  private final @Nullable PositionDeleteIndex vector;
  private final Lookup[] lookups;
  private final Fingerprint fingerprint = new Fingerprint();

  /**
   * @param fields those that the file's rows are read with, the deletes' keys among them
   */
  DeletedRows(Piece piece, List<Field> fields, Storage storage) {
    path = Value.text(piece.file().location());
    DeleteFile stored = piece.deletes().vector();
    vector = stored == null ? null : load(stored, piece.file().location(), storage);
    lookups =
        piece.deletes().groups().stream()
            .map(applied -> new Lookup(applied, fields, storage))
            .toArray(Lookup[]::new);
  }

  boolean contain(FileRows row) {
    if (vector != null && vector.isDeleted(row.position())) {
      return true;
    }
    for (Lookup lookup : lookups) {
      if (lookup.columns.length == 0) {
        fingerprint.ofPosition(path, row.position());
      } else {
        fingerprint.ofKey(row, lookup.columns);
      }
      if (lookup.keys.deletes(fingerprint, lookup.firstFile)) {
        return true;
      }
    }
    return false;
  }

  private static PositionDeleteIndex load(DeleteFile vector, String dataFile, Storage storage) {
    StoredFile file = StoredFile.of(vector);
    try {
      return new BaseDeleteLoader(same -> storage.open(file))
          .loadPositionDeletes(List.of(vector), dataFile);
    } catch (RuntimeException e) {
      throw storage.failure(file, e);
    }
  }

  private static final class Lookup {
    final DeletedKeys keys;
    final int[] columns;
    final int firstFile;

    Lookup(Deletes.Applied applied, List<Field> fields, Storage storage) {
      keys = applied.group().keys(storage);
      columns = applied.group().key().stream().mapToInt(fields::indexOf).toArray();
      firstFile = applied.firstFile();
    }
  }
}
