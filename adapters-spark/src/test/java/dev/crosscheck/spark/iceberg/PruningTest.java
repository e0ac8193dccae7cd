package dev.crosscheck.spark.iceberg;

import static dev.crosscheck.testing.IcebergCommit.record;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.parquet.RowGroup;
import dev.crosscheck.testing.IcebergCommit;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Splitting, and skipping what is not wanted. */
class PruningTest {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "id", Types.LongType.get()), optional(2, "name", Types.StringType.get()));
  private static final Map<String, String> GROUPS_OF_100 =
      Map.of(
          "write.parquet.row-group-size-bytes", "1",
          "write.parquet.row-group-check-min-record-count", "100",
          "write.parquet.row-group-check-max-record-count", "100");

  @TempDir Path folder;
  private Lake lake;

  @BeforeEach
  void create() {
    lake = new Lake(folder);
  }

  @Test
  void skipsFilesAndRowGroups() throws IOException {
    var table = lake.create("t", SCHEMA, PartitionSpec.unpartitioned(), GROUPS_OF_100);
    List<DataFile> files =
        new IcebergCommit(table)
            .insert(rows(0, 1000))
            .insert(rows(1000, 2000))
            .insert(rows(2000, 3000))
            .commit();
    Files.delete(Path.of(files.get(1).location()));
    Value beyondLong = Value.number(new BigDecimal("1e30"));

    assertThat(ids(keys(new Value.Int(5), new Value.Int(2950), beyondLong)))
        .hasSize(200)
        .contains(5L, 2950L);
    assertThat(ids(new Selection.From(List.of("id"), List.of(new Value.Int(2899)))))
        .hasSize(200)
        .contains(2899L);
    assertThat(ids(keys())).isEmpty();
    assertThat(ids(keys(Value.NULL))).isEmpty();
  }

  @Test
  void skipsBuckets() {
    var table =
        lake.create(
            "t", SCHEMA, PartitionSpec.builderFor(SCHEMA).bucket("id", 8).build(), Map.of());
    new IcebergCommit(table, FileFormat.AVRO).insert(rows(0, 800)).commit();

    assertThat(ids(keys(new Value.Int(400)))).contains(400L).hasSizeLessThan(150);
  }

  @Test
  void findsKeysAtTheEndsOfTheirType() {
    var table =
        lake.create(
            "t", SCHEMA, PartitionSpec.builderFor(SCHEMA).truncate("id", 10).build(), Map.of());
    new IcebergCommit(table)
        .insert(List.of(row(Long.MIN_VALUE), row(0), row(Long.MAX_VALUE)))
        .commit();

    for (long id : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
      assertThat(ids(keys(new Value.Int(id)))).containsExactly(id);
    }
    assertThat(ids(new Selection.From(List.of("id"), List.of(new Value.Int(Long.MIN_VALUE + 1)))))
        .contains(0L, Long.MAX_VALUE);
  }

  @Test
  void keepsTheWidestGapsBetweenManyKeys() {
    List<Value> values =
        LongStream.concat(LongStream.of(-1_000_000), LongStream.range(0, 5000))
            .<Value>mapToObj(Value.Int::new)
            .toList();

    Ranges ranges = Ranges.around(Field.of(SCHEMA.findField(1)), values);

    assertThat(ranges.ranges()).hasSize(Ranges.MOST_RANGES);
    assertThat(values).allMatch(value -> ranges.meet(new RowGroup.Bounds(value, value, false)));
    assertThat(ranges.meet(new RowGroup.Bounds(new Value.Int(-999_999), new Value.Int(-1), true)))
        .isFalse();
  }

  @Test
  void losesNeitherRowsNorDeletesOfUuidsOfEitherSign() {
    Schema schema = new Schema(required(1, "id", Types.UUIDType.get()));
    var table = lake.create("t", schema, PartitionSpec.unpartitioned(), GROUPS_OF_100);
    List<UUID> ids = LongStream.range(0, 256).mapToObj(i -> new UUID(i << 56, -i)).toList();
    List<Record> rows = ids.stream().map(id -> record(schema.asStruct(), id)).toList();
    new IcebergCommit(table).insert(rows).commit();
    new IcebergCommit(table).deleteEqual(List.of(rows.get(1), rows.get(254)), "id").commit();
    Table ours = lake.open("t");

    assertThat(Lake.rows(ours)).hasSize(254);
    for (int i : new int[] {0, 99, 127, 128, 199, 255}) {
      Value key = new Value.Uuid(ids.get(i));
      assertThat(Lake.rows(ours, Lake.read("id"), keys(key)))
          .contains(List.of(key))
          .hasSizeLessThanOrEqualTo(100);
    }
  }

  @Test
  void findsNaN() {
    Schema schema = new Schema(required(1, "id", Types.DoubleType.get()));
    new IcebergCommit(lake.create("t", schema))
        .insert(List.of(record(schema.asStruct(), 1.0), record(schema.asStruct(), Double.NaN)))
        .commit();
    Value nan = new Value.Float64(Double.NaN);

    assertThat(Lake.rows(lake.open("t"), Lake.read("id"), keys(nan))).contains(List.of(nan));
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO"})
  void splitsALargeFileAndCombinesSmallOnes(FileFormat format) {
    int count = 520_000;
    var table = lake.create("t", SCHEMA);
    IcebergCommit commit = new IcebergCommit(table, format).insert(rows(0, count - 30));
    commit.deletePositions(commit.dataFiles(), List.of(3L, 400_000L));
    commit.insert(rows(count - 30, count - 20)).insert(rows(count - 20, count)).commit();
    List<Split> splits = lake.open("t").scan(Lake.read("id", "name"), new Selection.All()).splits();

    BitSet seen = new BitSet();
    int rows = 0;
    for (Split split : splits) {
      try (RowCursor cursor = split.open()) {
        for (; cursor.next(); rows++) {
          long id = ((Value.Int) cursor.get(0)).value();
          seen.set((int) id);
          if (id % 50_021 == 0) {
            assertThat(cursor.get(1)).isEqualTo(Value.text("name " + id));
          }
        }
      }
    }

    assertThat(splits).hasSize(2);
    assertThat(rows).isEqualTo(count - 2).isEqualTo(seen.cardinality());
    assertThat(seen.get(3) || seen.get(400_000)).isFalse();
  }

  private List<Long> ids(Selection selection) {
    return Lake.rows(lake.open("t"), Lake.read("id"), selection).stream()
        .map(row -> ((Value.Int) row.get(0)).value())
        .toList();
  }

  private static Selection keys(Value... keys) {
    return new Selection.Keys(Stream.of(keys).map(List::of).toList());
  }

  private static List<Record> rows(long from, long to) {
    return LongStream.range(from, to).mapToObj(PruningTest::row).toList();
  }

  private static Record row(long id) {
    return record(SCHEMA.asStruct(), id, "name " + id);
  }
}
