package dev.crosscheck.spark.iceberg;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.jspecify.annotations.Nullable;

/**
 * The deletes that apply to one data file.
 *
 * @param vector its deletion vector
 */
record Deletes(List<Applied> groups, @Nullable DeleteFile vector) implements Serializable {

  /** Of a group's files, those from the given one on are newer than the data. */
  record Applied(DeleteGroup group, int firstFile) implements Serializable {}

  boolean isEmpty() {
    return groups.isEmpty() && vector == null;
  }

  Stream<Field> keyFields() {
    return groups.stream().flatMap(applied -> applied.group().key().stream());
  }
}
