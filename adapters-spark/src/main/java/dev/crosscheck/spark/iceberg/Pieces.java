package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;

/** Cuts large files, and packs small ones, into tasks of like size. */
final class Pieces {
  static final long ROWS_PER_SPLIT = 500_000;
  private static final long BYTES_PER_SPLIT = 128L << 20;
  private static final long ROWS_THAT_OPENING_COSTS = 2000;

  private Pieces() {}

  static List<Piece> cut(DataFile data, PartitionSpec spec, List<Field> fields, Deletes deletes) {
    StoredFile file = StoredFile.of(data);
    long parts = 1 + (weight(file) - 1) / ROWS_PER_SPLIT;
    // Only flat Parquet columns can be entered in the middle of a row group.
    boolean byRows =
        file.isPlainParquet() && fields.stream().allMatch(field -> field.type().isPrimitiveType());
    TreeSet<Long> starts = new TreeSet<>(Set.of(0L));
    for (long part = 1; part < parts; part++) {
      starts.add(
          byRows ? file.rows() * part / parts : blockBefore(data, file.length() * part / parts));
    }
    Map<Integer, Value> constants = constants(data, spec, fields, deletes);
    List<Piece> pieces = new ArrayList<>();
    for (long start : starts) {
      long end = Objects.requireNonNullElse(starts.higher(start), Span.END);
      Span span = byRows ? new Span(0, Span.END, start, end) : new Span(start, end, 0, Span.END);
      pieces.add(new Piece(file, span, weight(file) / starts.size(), constants, deletes));
    }
    return pieces;
  }

  /** Keeps neighbours together, since they tend to share a partition and so its deletes. */
  static List<List<Piece>> pack(List<Piece> pieces) {
    List<List<Piece>> packs = new ArrayList<>();
    List<Piece> pack = new ArrayList<>();
    long rows = 0;
    for (Piece piece : pieces) {
      long cost = piece.rows() + ROWS_THAT_OPENING_COSTS;
      if (packs.isEmpty() || rows + cost > ROWS_PER_SPLIT) {
        pack = new ArrayList<>();
        packs.add(pack);
        rows = 0;
      }
      pack.add(piece);
      rows += cost;
    }
    return packs;
  }

  /** Rows, where a very wide one counts as several. */
  private static long weight(StoredFile file) {
    return Math.max(file.rows(), file.length() / (BYTES_PER_SPLIT / ROWS_PER_SPLIT));
  }

  private static long blockBefore(DataFile file, long position) {
    List<Long> blocks = file.splitOffsets();
    return blocks == null || blocks.isEmpty()
        ? position
        : blocks.stream().skip(1).filter(start -> start <= position).max(Long::compare).orElse(0L);
  }

  /** Imported files leave their partition's columns out. */
  private static Map<Integer, Value> constants(
      DataFile file, PartitionSpec spec, List<Field> fields, Deletes deletes) {
    Map<Integer, Value> constants = new HashMap<>();
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField partition = spec.fields().get(i);
      if (partition.transform().isIdentity()) {
        Object value = file.partition().get(i, Object.class);
        Stream.concat(fields.stream(), deletes.keyFields())
            .filter(field -> field.id() == partition.sourceId())
            .forEach(field -> constants.put(field.id(), Values.of(field.type(), value)));
      }
    }
    return Map.copyOf(constants);
  }
}
