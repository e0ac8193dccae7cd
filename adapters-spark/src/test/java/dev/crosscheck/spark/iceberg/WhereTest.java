package dev.crosscheck.spark.iceberg;

import static dev.crosscheck.application.fixture.SideBuilder.table;
import static dev.crosscheck.testing.IcebergCommit.record;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.engine.ComparisonEngine;
import dev.crosscheck.application.fixture.Checks;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.spark.engine.SparkEngine;
import dev.crosscheck.spark.runtime.SparkRuntime;
import dev.crosscheck.testing.IcebergCommit;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A {@code where} skips files, and never a row that passes it. */
class WhereTest extends Checks {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "id", Types.LongType.get()),
          optional(2, "region", Types.StringType.get()),
          optional(3, "at", Types.TimestampType.withZone()),
          optional(4, "price", Types.DecimalType.of(6, 2)));
  private static final SparkRuntime SPARK =
      new SparkRuntime(
          Map.of(
              "spark.master",
              "local[2]",
              "spark.ui.enabled",
              "false",
              "spark.driver.host",
              "127.0.0.1",
              "spark.log.level",
              "OFF"));

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    SPARK.close();
  }

  @Override
  protected ComparisonEngine engine() {
    return new SparkEngine(SPARK);
  }

  /** Row N is alone in its file, and the files of the rows that must be skipped are gone. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          id >= 3                                         | 3 4   | 1 2
          id > 2                                          | 3 4   | 1
          2 >= id                                         | 1 2   | 3 4
          id BETWEEN 2 AND 3 AND length(region) = 2       | 2 3   | 1 4
          region IN ('r1', 'r4')                          | 1 4   | 2 3
          at < '2024-01-02 12:00:00'                      | 1 2   | 3 4
          price = 3.5                                     | 3     | 1 2 4
          id = 1 OR region = 'r4'                         | 1 4   | ""
          NOT id < 2                                      | 2 3 4 | 1
          id + 2 < 4                                      | 1     | ""
          id IN (1, price - 0.5)                          | 1 2 3 4 | ""
          """)
  void readsOnlyTheFilesThatMayPass(String where, String passing, String skipped)
      throws IOException {
    Lake lake = new Lake(folder);
    var stored =
        lake.create(
            "t",
            SCHEMA,
            PartitionSpec.builderFor(SCHEMA).day("at").identity("region").build(),
            Map.of());
    for (int id = 1; id <= 4; id++) {
      List<DataFile> files = new IcebergCommit(stored).insert(List.of(row(id, id))).commit();
      if (skipped.contains(Integer.toString(id))) {
        Files.delete(Path.of(files.get(0).location()));
      }
    }
    String[] ids = passing.split(" ", -1);

    Findings findings =
        check(
            table("id", ids).build(), Side.of(lake.open("t"), table("id").where(where).settings()));

    assertThat(findings.counts()).isEqualTo(new Counts(ids.length, 0, 0, 0, 0, 0));
  }

  @Test
  void skipsNoVersionThatReplacesOneThatPasses() {
    Lake lake = new Lake(folder);
    new IcebergCommit(lake.create("t", SCHEMA))
        .insert(List.of(row(1, 1)))
        .insert(List.of(row(1, 2)))
        .commit();
    SideSettings log = table("id").latestBy("at").where("region = 'r1'").settings();

    assertThat(check(table("id").build(), Side.of(lake.open("t"), log)).counts().total()).isZero();
  }

  @Test
  void keepsTheLeastIntegerThoughItsPartitionIsTheHighest() {
    Lake lake = new Lake(folder);
    var stored =
        lake.create(
            "t", SCHEMA, PartitionSpec.builderFor(SCHEMA).truncate("id", 10).build(), Map.of());
    new IcebergCommit(stored).insert(List.of(row(Long.MIN_VALUE, 1))).commit();
    SideSettings small = table("id").where("id < 100").settings();

    assertThat(check(table("id").build(), Side.of(lake.open("t"), small)).counts().extraInTarget())
        .isEqualTo(1);
  }

  private static Record row(long id, int day) {
    return record(
        SCHEMA.asStruct(),
        id,
        "r" + day,
        OffsetDateTime.of(2024, 1, day, 0, 0, 0, 0, ZoneOffset.UTC),
        new BigDecimal(day + ".50"));
  }
}
