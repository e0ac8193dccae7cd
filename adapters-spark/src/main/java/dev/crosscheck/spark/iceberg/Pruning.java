package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Restriction;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.parquet.RowGroup.Bounds;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ByteBuffers;

/** Tells which manifests and files cannot hold a selected row. In any doubt it keeps them. */
final class Pruning {
  private final List<Ranges> ranges = new ArrayList<>();
  private final Set<Integer> columnIds = new HashSet<>();
  private final Map<Integer, PartitionFilter> partitionFilters = new HashMap<>();
  private final BaseTable table;

  Pruning(Read read, Selection selection, Schema schema, BaseTable table) {
    this.table = table;
    for (int i = 0; i < read.key().size(); i++) {
      int place = i;
      Optional<Field> field = orderedField(schema, read.key().get(i));
      field.ifPresent(key -> columnIds.add(key.id()));
      if (field.isPresent() && selection instanceof Selection.Keys keys) {
        List<Value> values = keys.keys().stream().map(key -> key.get(place)).toList();
        ranges.add(Ranges.around(field.get(), values));
      }
    }
    if (selection instanceof Selection.From from) {
      orderedField(schema, from.columns().get(0))
          .ifPresent(field -> ranges.add(Ranges.from(field, from.values().get(0))));
    }
    for (Restriction restriction : read.restrictions()) {
      orderedField(schema, restriction.column())
          .ifPresent(field -> ranges.add(Ranges.of(field, restriction)));
    }
    ranges.forEach(column -> columnIds.add(column.field().id()));
  }

  List<Ranges> ranges() {
    return List.copyOf(ranges);
  }

  /** The columns whose bounds this scan needs, or a later one by key will. */
  Set<Integer> columnIds() {
    return columnIds;
  }

  boolean keeps(ManifestFile manifest) {
    return ranges.isEmpty() || partitionFilter(manifest.partitionSpecId()).keeps(manifest);
  }

  boolean keeps(DataFile file) {
    return ranges.isEmpty()
        || (ranges.stream()
                .allMatch(each -> bounds(file, each.field()).map(each::meet).orElse(true))
            && partitionFilter(file.specId()).keeps(file));
  }

  private PartitionFilter partitionFilter(int specId) {
    return partitionFilters.computeIfAbsent(
        specId, id -> PartitionFilter.of(Objects.requireNonNull(table.specs().get(id)), ranges));
  }

  private Optional<Bounds> bounds(DataFile file, Field field) {
    if (file.lowerBounds() == null || file.upperBounds() == null || !hasSoundBounds(file, field)) {
      return Optional.empty();
    }
    ByteBuffer lower = file.lowerBounds().get(field.id());
    ByteBuffer upper = file.upperBounds().get(field.id());
    if (lower == null || upper == null) {
      return Optional.empty();
    }
    Long nulls = file.nullValueCounts() == null ? null : file.nullValueCounts().get(field.id());
    return Optional.of(
        new Bounds(
            bound(field.type(), lower), bound(field.type(), upper), nulls == null || nulls != 0));
  }

  private boolean hasSoundBounds(DataFile file, Field field) {
    return switch (field.type().typeId()) {
      // Iceberg merges the unsigned bounds of row groups in signed order.
      case UUID -> false;
      // ORC's, and those of imported files, may be in another unit or calendar.
      case DATE, TIME, TIMESTAMP, TIMESTAMP_NANO ->
          file.format() == FileFormat.PARQUET
              && !table.properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING);
      default -> true;
    };
  }

  private static Value bound(Type type, ByteBuffer bytes) {
    // A text's bound may be cut in the middle of a character.
    return type.typeId() == Type.TypeID.STRING
        ? new Value.Text(ByteBuffers.toByteArray(bytes))
        : Values.of(type, Conversions.fromByteBuffer(type, bytes));
  }

  /** Floats are left out, since bounds say nothing of NaN. */
  private static Optional<Field> orderedField(Schema schema, String column) {
    return Optional.ofNullable(schema.asStruct().field(column))
        .filter(field -> field.type().isPrimitiveType())
        .filter(
            field ->
                !ColumnTypes.of(field.type())
                    .is(Family.FLOAT, Family.DOUBLE, Family.ANY, Family.UNSUPPORTED))
        .map(Field::of);
  }
}
