package dev.crosscheck.spark.iceberg;

import static dev.crosscheck.testing.IcebergCommit.record;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.testing.IcebergCommit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeletedKeysTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void knowsTheNewestFileThatDeletesEachKey(boolean onDisk) {
    int count = 60_000;
    DeletedKeys keys = onDisk ? DeletedKeys.onDisk(count) : DeletedKeys.onHeap(count);
    Fingerprint key = new Fingerprint();
    Value path = Value.text("a.parquet");
    Map<Long, Integer> newest = new HashMap<>();
    Random random = new Random(1);
    for (int i = 0; i < count; i++) {
      long position = random.nextInt(count);
      int file = random.nextInt(4);
      key.ofPosition(path, position);
      keys.addAll(new long[] {key.high(), key.low()}, 2, file);
      newest.merge(position, file, Math::max);
    }

    for (long position = 0; position < count; position++) {
      key.ofPosition(path, position);
      assertThat(keys.deletes(key, 0)).isEqualTo(newest.containsKey(position));
      assertThat(keys.deletes(key, 2)).isEqualTo(newest.getOrDefault(position, 0) >= 2);
    }
  }

  @Test
  void keepsMoreKeysThanTheHeapHoldsOutsideIt() {
    long before = SharedDeletes.heapInUse();
    Fingerprint key = new Fingerprint();
    key.ofPosition(Value.text("a.parquet"), 1);

    DeletedKeys keys =
        SharedDeletes.get("large", Runtime.getRuntime().maxMemory() / 20, empty -> empty);
    keys.addAll(new long[] {key.high(), key.low()}, 2, 0);

    assertThat(keys.deletes(key, 0)).isTrue();
    assertThat(SharedDeletes.heapInUse()).isLessThanOrEqualTo(before);
    SharedDeletes.release(Set.of("large"));
  }

  @Test
  void readsDeleteFilesOnceAndLetsGoWhenTheTableCloses(@TempDir Path folder) throws IOException {
    Schema schema = new Schema(required(1, "id", Types.StringType.get()));
    Lake lake = new Lake(folder);
    var table = lake.create("t", schema);
    List<Record> rows = List.of(record(schema.asStruct(), "a"), record(schema.asStruct(), "b"));
    new IcebergCommit(table).insert(rows).commit();
    new IcebergCommit(table).deleteEqual(rows.subList(0, 1), "id").commit();
    Table ours = lake.open("t");
    assertThat(Lake.texts(Lake.rows(ours))).containsExactly("b");

    try (var tasks = table.newScan().planFiles()) {
      Files.delete(Path.of(tasks.iterator().next().deletes().get(0).location()));
    }
    assertThat(Lake.texts(Lake.rows(ours))).containsExactly("b");

    ours.close();
    assertThatThrownBy(() -> Lake.rows(lake.open("t")))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("lacks the file");
  }
}
