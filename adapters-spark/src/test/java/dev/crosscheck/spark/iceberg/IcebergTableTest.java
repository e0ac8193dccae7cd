package dev.crosscheck.spark.iceberg;

import static dev.crosscheck.testing.IcebergCommit.record;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.secret.Scrubber;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Snapshot;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.testing.IcebergCommit;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.shaded.org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.iceberg.shaded.org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.iceberg.shaded.org.apache.parquet.io.LocalOutputFile;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageType;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageTypeParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Snapshots, evolved schemas, and files that are lost or damaged. */
class IcebergTableTest {
  private static final Schema SCHEMA =
      new Schema(
          List.of(
              required(1, "id", Types.IntegerType.get()),
              optional(2, "name", Types.StringType.get())),
          Set.of(1));

  @TempDir Path folder;
  private Lake lake;
  private org.apache.iceberg.Table table;

  @BeforeEach
  void create() {
    lake = new Lake(folder);
    table = lake.create("t", SCHEMA, PartitionSpec.unpartitioned(), Map.of("format-version", "3"));
  }

  @Test
  void describesATableThatWasNeverWritten() {
    Table ours = lake.open("t");

    assertThat(ours.schema().label()).isEqualTo("iceberg lake.shop.t");
    assertThat(ours.schema().declaredKey()).containsExactly("id");
    assertThat(ours.snapshot()).contains(new Snapshot(null, false, List.of()));
    assertThat(ours.size().rows()).isZero();
    assertThat(Lake.rows(ours)).isEmpty();
    assertThat(ours.advance()).isFalse();
  }

  @Test
  void staysOnItsSnapshotUntilItAdvances() {
    insert(FileFormat.PARQUET, 1, "a");
    Table ours = lake.open("t");
    insert(FileFormat.PARQUET, 2, "b");

    assertThat(texts(ours)).containsExactly("1 a");
    assertThat(texts(lake.open("t"))).containsExactlyInAnyOrder("1 a", "2 b");
    assertThat(ours.advance()).isTrue();
    assertThat(texts(ours)).containsExactlyInAnyOrder("1 a", "2 b");
    assertThat(ours.advance()).isFalse();
  }

  @Test
  void compactionAndEmptyCommitsChangeNoData() {
    insert(FileFormat.PARQUET, 1, "a");
    Table ours = lake.open("t");
    table.rewriteManifests().clusterBy(file -> "all").commit();
    table.newAppend().commit();

    assertThat(ours.advance()).isFalse();
    Snapshot snapshot = ours.snapshot().orElseThrow();
    assertThat(snapshot.id()).isEqualTo(Long.toString(table.currentSnapshot().snapshotId()));
    assertThat(snapshot.dataCommits()).hasSize(1);
  }

  @Test
  void aRollbackChangesData() {
    insert(FileFormat.PARQUET, 1, "a");
    long first = table.currentSnapshot().snapshotId();
    insert(FileFormat.PARQUET, 2, "b");
    Table ours = lake.open("t");
    table.manageSnapshots().rollbackTo(first).commit();

    assertThat(ours.advance()).isTrue();
    assertThat(texts(ours)).containsExactly("1 a");
  }

  @Test
  void pinsASnapshotATagOrABranch() {
    insert(FileFormat.PARQUET, 1, "a");
    long first = table.currentSnapshot().snapshotId();
    table.manageSnapshots().createTag("v1", first).createBranch("audit", first).commit();
    table.updateSchema().addColumn("note", Types.StringType.get()).commit();
    insert(FileFormat.PARQUET, 2, "b", "c");

    assertThat(texts(pinned(Long.toString(first)))).containsExactly("1 a");
    assertThat(texts(pinned("v1"))).containsExactly("1 a");
    assertThat(texts(pinned("audit"))).containsExactly("1 a NULL");
    assertThat(pinned("v1").advance()).isFalse();
    assertThat(pinned("v1").snapshot().orElseThrow().pinned()).isTrue();
    assertThatThrownBy(() -> pinned("99999999999999999999"))
        .isInstanceOf(CheckException.class)
        .hasMessageContainingAll("versionAsOf", "99999999999999999999", "audit, main, v1");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void followsColumnsThroughChangesOfSchema(FileFormat format) {
    table.updateSchema().addColumn("weight", Types.FloatType.get()).commit();
    insert(format, 1, "old", 0.5f);
    insert(format, 2, "gone", 1f);
    new IcebergCommit(table, format).deleteEqual(rows(2, "gone"), "name").commit();
    new IcebergCommit(table, format).deleteEqual(rows(3), "id").commit();
    table
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .updateColumn("weight", Types.DoubleType.get())
        .deleteColumn("name")
        .commit();
    table
        .updateSchema()
        .addColumn("name", Types.StringType.get(), Expressions.lit("unnamed"))
        .commit();
    insert(FileFormat.PARQUET, 3L, 2.5, "gone");

    assertThat(texts(lake.open("t"))).containsExactlyInAnyOrder("1 0.5 unnamed", "3 2.5 gone");
  }

  @Test
  void appliesDeletesToFilesOfTheFirstFormatVersion() {
    table =
        lake.create("old", SCHEMA, PartitionSpec.unpartitioned(), Map.of("format-version", "1"));
    insert(FileFormat.PARQUET, 1, "a");
    insert(FileFormat.PARQUET, 2, "b");
    assertThat(texts(lake.open("old"))).containsExactlyInAnyOrder("1 a", "2 b");

    table.updateProperties().set("format-version", "2").commit();
    new IcebergCommit(table).deleteEqual(rows(1), "id").commit();

    assertThat(texts(lake.open("old"))).containsExactly("2 b");
  }

  @Test
  void readsImportedFilesByName() throws IOException {
    Schema schema =
        new Schema(
            optional(1, "id", Types.LongType.get()),
            optional(2, "at", Types.TimestampType.withZone()),
            optional(3, "region", Types.StringType.get()));
    var imported =
        lake.create(
            "imported",
            schema,
            PartitionSpec.builderFor(schema).identity("region").build(),
            Map.of());
    imported
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(imported.schema())))
        .commit();
    Path file = folder.resolve("hive.parquet");
    MessageType type =
        MessageTypeParser.parseMessageType(
            "message m { required int64 at (TIMESTAMP_MILLIS); required int32 id; }");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(type).build()) {
      writer.write(new SimpleGroup(type).append("at", -1L).append("id", 7));
    }
    imported
        .newAppend()
        .appendFile(
            DataFiles.builder(imported.spec())
                .withPath(file.toString())
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(1)
                .withPartitionPath("region=eu")
                .build())
        .commit();

    assertThat(texts(lake.open("imported"))).containsExactly("7 1969-12-31T23:59:59.999 eu");
  }

  @Test
  void refusesAColumnThatWasDroppedMeanwhile() {
    insert(FileFormat.PARQUET, 1, "a");
    Table ours = lake.open("t");
    table.updateSchema().deleteColumn("name").commit();
    insert(FileFormat.PARQUET, 2);
    ours.advance();

    assertThatThrownBy(() -> texts(ours))
        .isInstanceOf(CheckException.class)
        .hasMessageContainingAll("'name'", "dropped");
  }

  @Test
  void refusesATableThatWasMadeAnew() {
    Table ours = lake.open("t");
    lake.drop("t");
    lake.create("t", SCHEMA);

    assertThatThrownBy(ours::advance)
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("made anew");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void namesAFileThatIsCutShortOrGone(FileFormat format) throws IOException {
    Path file = Path.of(insert(format, 1, "a").location());

    cut(file, 20);
    assertThatThrownBy(() -> texts(lake.open("t")))
        .isInstanceOf(CheckException.class)
        .hasMessageContainingAll("cut short", file.toString());

    Files.delete(file);
    assertThatThrownBy(() -> texts(lake.open("t")))
        .isInstanceOf(CheckException.class)
        .hasMessageContainingAll("lacks the file", file.toString());
  }

  @Test
  void noticesADamagedPage() throws IOException {
    table.updateProperties().set("write.parquet.compression-codec", "uncompressed").commit();
    Path file = Path.of(insert(FileFormat.PARQUET, 1, "private").location());
    String content = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(file, content.replace("private", "privity"), StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> texts(lake.open("t")))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("checksum");
  }

  @Test
  void noticesManifestsThatAreCutShort() throws IOException {
    insert(FileFormat.PARQUET, 1, "a");

    cut(Path.of(table.currentSnapshot().allManifests(table.io()).get(0).path()), 20);
    assertThatThrownBy(() -> texts(lake.open("t")))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("cannot be planned");

    cut(Path.of(table.currentSnapshot().manifestListLocation()), 20);
    assertThatThrownBy(() -> texts(lake.open("t")))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("cannot be planned");
  }

  @Test
  void namesAnExpiredSnapshot() {
    insert(FileFormat.PARQUET, 1, "a");
    Table ours = lake.open("t");
    long first = table.currentSnapshot().snapshotId();
    insert(FileFormat.PARQUET, 2, "b");
    table.expireSnapshots().expireSnapshotId(first).commit();

    assertThatThrownBy(() -> texts(ours))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("expired");
  }

  @Test
  void keepsPartitionValuesOutOfMessages() {
    IcebergFailures failures = new IcebergFailures("iceberg t", new Scrubber());
    StoredFile file =
        new StoredFile(folder + "/email=someone/1.parquet", FileFormat.PARQUET, 9, 1, null);

    assertThat(failures.ofFile(file, table.io(), new IOException()))
        .hasMessageContaining("/email=…/1.parquet");
  }

  @Test
  void stopsWhenInterrupted() {
    insert(FileFormat.PARQUET, 1, "a");
    Table ours = lake.open("t");
    Split split = ours.scan(Lake.readAll(ours), new Selection.All()).splits().get(0);

    try (RowCursor cursor = split.open()) {
      Thread.currentThread().interrupt();
      assertThatThrownBy(cursor::next)
          .isInstanceOf(CheckException.class)
          .hasMessageContaining("stopped");
    } finally {
      Thread.interrupted();
    }
  }

  private Table pinned(String version) {
    return lake.datasource.open(lake.settings("t", version));
  }

  private DataFile insert(FileFormat format, Object... values) {
    return new IcebergCommit(table, format).insert(rows(values)).commit().get(0);
  }

  private List<Record> rows(Object... values) {
    return List.of(record(table.schema().asStruct(), values));
  }

  private static List<String> texts(Table ours) {
    return Lake.texts(Lake.rows(ours));
  }

  private static void cut(Path file, int bytes) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.truncate(channel.size() - bytes);
    }
  }
}
