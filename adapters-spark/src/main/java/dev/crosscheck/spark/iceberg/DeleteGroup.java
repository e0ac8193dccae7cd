package dev.crosscheck.spark.iceberg;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import java.io.IOException;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.MetadataColumns;

/**
 * Delete files that go by the same fields and apply to the same rows, oldest first. However many
 * they are, they load into one table, which tells the newest file that deletes a key.
 */
final class DeleteGroup implements Serializable {
  private static final long serialVersionUID = 1;
  private static final List<Field> PATH_AND_POSITION =
      List.of(
          Field.of(MetadataColumns.DELETE_FILE_PATH), Field.of(MetadataColumns.DELETE_FILE_POS));
  private static final int BATCH = 1024;

  private final List<Field> key;
  private final List<StoredFile> files;
  private final long[] sequenceNumbers;
  private final boolean shared;
  private final String id;

  /**
   * @param key empty for position deletes
   * @param shared whether many data files need the group, so that it is worth keeping
   */
  DeleteGroup(List<Field> key, List<DeleteFile> files, boolean shared) {
    this.key = key;
    this.files = files.stream().map(StoredFile::of).toList();
    this.shared = shared;
    sequenceNumbers = files.stream().mapToLong(DeleteFile::dataSequenceNumber).toArray();
    HashStream128 contents = Hashing.murmur3_128().hashStream();
    key.forEach(field -> contents.putInt(field.id()).putString(field.type().toString()));
    files.forEach(file -> contents.putString(file.location()).putLong(file.fileSizeInBytes()));
    id = HexFormat.of().formatHex(contents.get().toByteArray());
  }

  /** The same for the same files, in any process. */
  String id() {
    return id;
  }

  List<Field> key() {
    return key;
  }

  boolean byPosition() {
    return key.isEmpty();
  }

  int size() {
    return files.size();
  }

  /** Position deletes apply to the data of their own commit too; equality deletes do not. */
  int firstFileAfter(long dataSequenceNumber) {
    long least = byPosition() ? dataSequenceNumber : dataSequenceNumber + 1;
    int low = 0;
    int high = sequenceNumbers.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sequenceNumbers[middle] < least) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  DeletedKeys keys(Storage storage) {
    long count = files.stream().mapToLong(StoredFile::rows).sum();
    return shared
        ? SharedDeletes.get(id, count, keys -> fill(keys, storage))
        : fill(SharedDeletes.forOneTask(count), storage);
  }

  private DeletedKeys fill(DeletedKeys keys, Storage storage) {
    Parallel.map(IntStream.range(0, size()).boxed().toList(), file -> read(file, keys, storage));
    return keys;
  }

  private DeletedKeys read(int number, DeletedKeys keys, Storage storage) {
    StoredFile file = files.get(number);
    List<Field> fields = byPosition() ? PATH_AND_POSITION : key;
    int[] columns = IntStream.range(0, fields.size()).toArray();
    Fingerprint fingerprint = new Fingerprint();
    long[] batch = new long[2 * BATCH];
    int filled = 0;
    try (FileRows rows = FileRows.open(storage, file, Span.WHOLE, fields, Map.of(), List.of())) {
      while (rows.next()) {
        if (byPosition()) {
          fingerprint.ofPosition(rows.get(0), ((Value.Int) rows.get(1)).value());
        } else {
          fingerprint.ofKey(rows, columns);
        }
        batch[filled++] = fingerprint.high();
        batch[filled++] = fingerprint.low();
        if (filled == batch.length) {
          keys.addAll(batch, filled, number);
          filled = 0;
          if (Thread.currentThread().isInterrupted()) {
            throw CheckException.interrupted();
          }
        }
      }
      keys.addAll(batch, filled, number);
      return keys;
    } catch (IOException | RuntimeException | LinkageError e) {
      throw storage.failure(file, e);
    }
  }
}
