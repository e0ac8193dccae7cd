package dev.crosscheck.spark.iceberg;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.PartitionMap;
import org.jspecify.annotations.Nullable;

/** Finds each data file's deletes by the rules of Iceberg's specification, in constant time. */
final class DeleteIndex {
  private final BaseTable table;
  private final Schema schema;
  private final Map<String, DeleteFile> vectors = new HashMap<>();
  private final Map<String, Scope> byDataFile = new HashMap<>();
  private final PartitionMap<Scope> byPartition;
  private final Scope global = new Scope(true);

  DeleteIndex(List<DeleteFile> files, BaseTable table, Schema schema) {
    this.table = table;
    this.schema = schema;
    byPartition = PartitionMap.create(table.specs());
    files.stream().sorted(Comparator.comparing(DeleteFile::dataSequenceNumber)).forEach(this::add);
  }

  Deletes of(DataFile file) {
    DeleteFile vector = vectors.get(file.location());
    List<Deletes.Applied> applied = new ArrayList<>();
    Stream.of(
            global,
            byPartition.isEmpty() ? null : byPartition.get(file.specId(), file.partition()),
            byDataFile.get(file.location()))
        .filter(Objects::nonNull)
        .flatMap(scope -> scope.groups().stream())
        // A vector holds all of its file's earlier position deletes.
        .filter(group -> vector == null || !group.byPosition())
        .forEach(
            group -> {
              int first = group.firstFileAfter(file.dataSequenceNumber());
              if (first < group.size()) {
                applied.add(new Deletes.Applied(group, first));
              }
            });
    return new Deletes(List.copyOf(applied), vector);
  }

  Set<String> sharedIds() {
    return Stream.concat(Stream.of(global), byPartition.values().stream())
        .flatMap(scope -> scope.groups().stream())
        .map(DeleteGroup::id)
        .collect(Collectors.toSet());
  }

  private void add(DeleteFile file) {
    String dataFile = ContentFileUtil.referencedDataFileLocation(file);
    if (ContentFileUtil.isDV(file)) {
      if (vectors.put(dataFile, file.copyWithoutStats()) != null) {
        throw new IllegalStateException("it has two deletion vectors for " + dataFile);
      }
    } else if (dataFile != null) {
      byDataFile.computeIfAbsent(dataFile, absent -> new Scope(false)).add(file);
    } else if (file.content() == FileContent.EQUALITY_DELETES
        && Objects.requireNonNull(table.specs().get(file.specId())).isUnpartitioned()) {
      global.add(file);
    } else {
      byPartition.computeIfAbsent(file.specId(), file.partition(), () -> new Scope(true)).add(file);
    }
  }

  /** Deletes outlive the columns that they go by, so older schemas are searched too. */
  private Field keyField(int id) {
    return Field.withId(schema.asStruct(), id)
        .or(
            () ->
                table.schemas().values().stream()
                    .sorted(Comparator.comparing(Schema::schemaId).reversed())
                    .flatMap(older -> Field.withId(older.asStruct(), id).stream())
                    .map(
                        old -> new Field(old.path().stream().map(NestedField::asOptional).toList()))
                    .findFirst())
        .orElseThrow(() -> new IllegalStateException("its deletes go by an unknown field, " + id));
  }

  /** The delete files of a table, a partition or a data file, by the fields that they go by. */
  private final class Scope {
    private final boolean shared;
    private final Map<List<Integer>, List<DeleteFile>> files = new LinkedHashMap<>();
    private @Nullable List<DeleteGroup> groups;

    Scope(boolean shared) {
      this.shared = shared;
    }

    void add(DeleteFile file) {
      List<Integer> ids =
          file.content() == FileContent.EQUALITY_DELETES
              ? file.equalityFieldIds().stream().distinct().sorted().toList()
              : List.of();
      files.computeIfAbsent(ids, absent -> new ArrayList<>()).add(file);
    }

    List<DeleteGroup> groups() {
      if (groups == null) {
        groups =
            files.entrySet().stream()
                .map(
                    group ->
                        new DeleteGroup(
                            group.getKey().stream().map(DeleteIndex.this::keyField).toList(),
                            group.getValue(),
                            shared))
                .toList();
      }
      return groups;
    }
  }
}
