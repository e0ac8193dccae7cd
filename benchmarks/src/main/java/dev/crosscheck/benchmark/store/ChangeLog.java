package dev.crosscheck.benchmark.store;

import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.crosscheck.benchmark.data.Faults;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.benchmark.data.Range;
import java.time.OffsetDateTime;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;

/** The reference table's history: a fifth of the rows were updated, and 2% more were deleted. */
final class ChangeLog {
  private static final StructType KEY = StructType.of(optional(107, "id", Types.LongType.get()));
  private static final StructType EVENT =
      StructType.of(
          optional(101, "op", Types.StringType.get()),
          optional(102, "ts", Types.TimestampType.withZone()),
          optional(103, "offset", Types.LongType.get()),
          optional(104, "source", Types.StringType.get()),
          optional(105, "target", Types.StringType.get()),
          optional(106, "key", KEY));
  static final NestedField METADATA = optional(100, "_cdc", EVENT);

  private static final OffsetDateTime START = OffsetDateTime.parse("2024-01-01T00:00Z");

  private final GeneratedTable source;
  private final Range everInserted;
  private final Record event = GenericRecord.create(EVENT);
  private final Record key = GenericRecord.create(KEY);

  ChangeLog(GeneratedTable source) {
    this.source = source;
    everInserted = new Range(1, source.range().last() + source.range().size() / 50);
  }

  Stream<Object[]> snapshot() {
    int status = source.indexOf("status");
    return copiedIds()
        .mapToObj(
            id -> {
              Object[] row = logged(id, "I", id);
              if (isUpdated(id)) {
                row[status] = "DRAFT";
              }
              return row;
            });
  }

  Stream<Object[]> changes() {
    return copiedIds()
        .filter(id -> isUpdated(id) || isDeleted(id))
        .mapToObj(id -> logged(id, isDeleted(id) ? "D" : "U", everInserted.last() + id));
  }

  private LongStream copiedIds() {
    return everInserted.numbers().filter(id -> !Faults.isLost(id));
  }

  private static boolean isUpdated(long id) {
    return id % 5 == 0;
  }

  private boolean isDeleted(long id) {
    return id > source.range().last();
  }

  private Object[] logged(long id, String operation, long offset) {
    String table = "shop." + source.name();
    Lake.fill(
        event,
        operation,
        START.plusSeconds(offset / 1000),
        offset,
        table,
        table,
        Lake.fill(key, id));
    return ArrayUtils.add(source.copiedRow(id), (Object) event);
  }
}
