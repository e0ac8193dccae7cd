package dev.crosscheck.spark.iceberg;

import static dev.crosscheck.testing.IcebergCommit.record;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import dev.crosscheck.testing.IcebergCommit;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.StructType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Our reading against Iceberg's own, on tables with seeded random histories. */
class RandomHistoriesTest {
  private static final FileFormat[] FORMATS = {FileFormat.PARQUET, FileFormat.ORC, FileFormat.AVRO};
  private static final String[][] KEYS = {{"id"}, {"id"}, {"id", "region"}, {"code"}, {"at", "id"}};
  private static final StructType POINT =
      StructType.of(
          optional(20, "x", Types.IntegerType.get()), optional(21, "y", Types.StringType.get()));
  private static final Schema SCHEMA =
      new Schema(
          required(1, "id", Types.IntegerType.get()),
          optional(2, "region", Types.StringType.get()),
          optional(3, "code", Types.StringType.get()),
          optional(4, "at", Types.TimestampType.withZone()),
          optional(5, "amount", Types.DecimalType.of(9, 2)),
          optional(6, "tags", Types.ListType.ofOptional(10, Types.StringType.get())),
          optional(7, "point", POINT));

  @TempDir Path folder;
  private Random random;
  private Table table;
  private final List<DataFile> files = new ArrayList<>();
  private final Set<String> haveVectors = new HashSet<>();
  private boolean vectors;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("crosscheck.histories", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsWhatIcebergReads(int seed) throws IOException {
    random = new Random(seed * 7919L);
    Lake lake = new Lake(folder);
    table =
        lake.create(
            "t",
            SCHEMA,
            PartitionSpec.unpartitioned(),
            Map.of(
                "write.parquet.page-row-limit", "7",
                "write.parquet.row-group-size-bytes", "200",
                "write.parquet.row-group-check-min-record-count", "10",
                "write.parquet.row-group-check-max-record-count", "10",
                "write.metadata.metrics.default", seed % 3 == 0 ? "full" : "truncate(2)"));
    for (int step = 0; step < 14; step++) {
      change(step);
    }

    try (var ours = lake.open("t")) {
      List<List<Value>> expected = icebergsRows();
      assertThat(expected).isNotEmpty();
      assertThat(Lake.rows(ours)).containsExactlyInAnyOrderElementsOf(expected);
      for (int column = 0; column < 5; column++) {
        assertSelectionsLoseNothing(ours, expected, column);
      }
    }
  }

  private void assertSelectionsLoseNothing(
      dev.crosscheck.application.table.Table ours, List<List<Value>> all, int column) {
    String name = table.schema().columns().get(column).name();
    Read read = new Read(Lake.readAll(ours).columns(), List.of(name), null, null, false);
    Set<Value> keys = new TreeSet<>(ValueOrder::compare);
    random.ints(2, 0, all.size()).forEach(row -> keys.add(all.get(row).get(column)));
    Selection listed = new Selection.Keys(keys.stream().map(List::of).toList());
    assertHolds(Lake.rows(ours, read, listed), all, row -> keys.contains(row.get(column)));

    Value from = all.get(random.nextInt(all.size())).get(column);
    if (from != Value.NULL) {
      assertHolds(
          Lake.rows(ours, read, new Selection.From(List.of(name), List.of(from))),
          all,
          row -> ValueOrder.compare(row.get(column), from) >= 0);
    }
  }

  private static void assertHolds(
      List<List<Value>> read, List<List<Value>> all, Predicate<List<Value>> selected) {
    assertThat(read).isSubsetOf(all);
    assertThat(read.stream().filter(selected))
        .containsExactlyInAnyOrderElementsOf(all.stream().filter(selected).toList());
  }

  private void change(int step) {
    switch (random.nextInt(9)) {
      case 0, 1 -> changeSpec();
      case 2 -> changeSchema(step);
      case 3 -> {
        table.updateProperties().set("format-version", "3").commit();
        vectors = true;
      }
      default -> {}
    }
    IcebergCommit commit = new IcebergCommit(table, FORMATS[random.nextInt(FORMATS.length)]);
    files.addAll(commit.insert(rows(1 + random.nextInt(40))).dataFiles());
    if (random.nextBoolean()) {
      deletePositions(commit);
    }
    if (random.nextInt(3) > 0) {
      List<PartitionSpec> specs = List.copyOf(table.specs().values());
      commit
          .under(specs.get(random.nextInt(specs.size())))
          .deleteEqual(rows(1 + random.nextInt(12)), KEYS[random.nextInt(KEYS.length)]);
    }
    commit.commit();
  }

  private void deletePositions(IcebergCommit commit) {
    DataFile file = files.get(random.nextInt(files.size()));
    Set<Long> positions =
        random.longs(3, 0, file.recordCount()).boxed().collect(Collectors.toSet());
    if (!vectors) {
      boolean alone = random.nextBoolean();
      commit.deletePositions(
          files.stream()
              .filter(other -> alone ? other.equals(file) : samePartition(file, other))
              .toList(),
          positions);
    } else if (haveVectors.add(file.location())) {
      commit.deleteByVector(file, positions);
    }
  }

  private static boolean samePartition(DataFile one, DataFile other) {
    return one.specId() == other.specId()
        && one.partition().toString().equals(other.partition().toString());
  }

  private void changeSpec() {
    var term =
        List.of(
                Expressions.ref("region"),
                Expressions.bucket("id", 2),
                Expressions.truncate("id", 30),
                Expressions.day("at"),
                Expressions.truncate("code", 1))
            .get(random.nextInt(5));
    var update = table.updateSpec();
    table.spec().fields().forEach(field -> update.removeField(field.name()));
    update.commit();
    if (random.nextInt(4) > 0) {
      table.updateSpec().addField(term).commit();
    }
  }

  private void changeSchema(int step) {
    String amount = table.schema().findColumnName(5);
    var update = table.updateSchema();
    switch (random.nextInt(4)) {
      case 0 -> update.addColumn("added" + step, Types.StringType.get());
      case 1 -> update.renameColumn(amount, "amount" + step);
      case 2 -> update.updateColumn(amount, Types.DecimalType.of(20, 2));
      default -> update.addColumn("point", "z" + step, Types.StringType.get());
    }
    update.commit();
  }

  private List<Record> rows(int count) {
    int firstId = random.nextInt(60) - 10;
    List<Record> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Record row = (Record) value(table.schema().asStruct());
      row.setField("id", firstId + i);
      row.setField("region", random.nextInt(4) == 0 ? null : random.nextBoolean() ? "eu" : "a b/c");
      rows.add(row);
    }
    return rows;
  }

  private Object value(Type type) {
    return switch (type.typeId()) {
      case INTEGER -> random.nextInt(100);
      case STRING ->
          List.of("a", "\uFF21", "\uD83D\uDE00")
                  .get(random.nextInt(3))
                  .repeat(1 + random.nextInt(3))
              + random.nextInt(9);
      case TIMESTAMP ->
          Instant.ofEpochSecond((random.nextInt(4) - 2) * 50_000L).atOffset(ZoneOffset.UTC);
      case DECIMAL -> BigDecimal.valueOf(random.nextInt(2000) - 1000, 2);
      case LIST -> IntStream.range(0, random.nextInt(3)).mapToObj(i -> "t" + i).toList();
      default ->
          record(
              type.asStructType(),
              type.asStructType().fields().stream()
                  .map(field -> random.nextInt(6) == 0 ? null : value(field.type()))
                  .toArray());
    };
  }

  private List<List<Value>> icebergsRows() throws IOException {
    List<List<Value>> rows = new ArrayList<>();
    try (CloseableIterable<Record> records = IcebergGenerics.read(table).build()) {
      for (Record record : records) {
        rows.add(
            table.schema().columns().stream()
                .map(column -> Values.of(column.type(), record.getField(column.name())))
                .toList());
      }
    }
    return rows;
  }
}
