package dev.crosscheck.spark.engine;

import static dev.crosscheck.application.fixture.SideBuilder.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.check.CheckContext;
import dev.crosscheck.application.check.TableCheck;
import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.application.engine.ComparisonEngine;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.fixture.EngineContract;
import dev.crosscheck.application.fixture.SideBuilder;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.spark.files.HadoopKeyFiles;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every pass runs as a Spark job here, under the serializer that is harder to satisfy. */
class SparkEngineTest extends EngineContract {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "spark.master", "local[2]",
          "spark.ui.enabled", "false",
          "spark.driver.host", "127.0.0.1",
          "spark.log.level", "OFF",
          "spark.serializer", "org.apache.spark.serializer.KryoSerializer",
          "spark.crosscheck.inProcessBytes", "0");
  private static SparkRuntime spark;

  @BeforeAll
  static void start() {
    spark = new SparkRuntime(SETTINGS);
  }

  @AfterAll
  static void stop() {
    spark.close();
  }

  @AfterEach
  void nothingStaysStored() {
    assertThat(spark.session().sparkContext().getPersistentRDDs().size()).isZero();
  }

  @Override
  protected ComparisonEngine engine() {
    return new SparkEngine(spark);
  }

  @Test
  void whereComesAfterTheNewestVersionAndReadsTimesInUtc() {
    String where = "region = 'kr' AND at BETWEEN '2024-05-01 00:00:00' AND '2024-05-02'";
    Findings findings =
        check(
            table("id", "2"),
            table(
                    "id region:text at:timestamp(6) seq",
                    "1,kr,2024-05-01T01:00,1",
                    "1,jp,2024-05-01T01:00,2",
                    "2,kr,2024-05-01T01:00,3",
                    "3,kr,2024-04-30T23:00,4",
                    "4,NULL,NULL,5")
                .latestBy("seq")
                .where(where));
    assertThat(findings.counts()).isEqualTo(new Counts(1, 0, 0, 0, 0, 0));
  }

  @Test
  void sqlStandsBetweenOtherTranslators() {
    SideBuilder source =
        table("id v:text", "1,␣1.50␣", "2,NULL", "3,2")
            .translate("v", new TranslatorSetting.Trim())
            .translate("v", new TranslatorSetting.Sql("concat('A', nullif(v, '2'))"))
            .translate("v", new TranslatorSetting.Lowercase());
    assertThat(check(source, table("id v:text", "1,a1.50", "2,NULL", "3,a2")).counts())
        .isEqualTo(new Counts(2, 1, 0, 0, 0, 0));
  }

  @Test
  void aNarrowIntegerIsOneInSqlToo() {
    SideBuilder days =
        table("id day:int", "1,19783")
            .translate("day", new TranslatorSetting.Sql("date_add(DATE '1970-01-01', day)"));
    assertThat(check(days, table("id day:date", "1,2024-03-01")).verdict())
        .isEqualTo(Verdict.CONSISTENT);
  }

  @Test
  void aFailingExpressionQuotesNoValue() {
    SideBuilder source =
        table("id v:text", "1,private").translate("v", new TranslatorSetting.Sql("CAST(v AS INT)"));
    assertThatThrownBy(() -> check(source, table("id v", "1,1")))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("CAST_INVALID_INPUT")
        .hasMessageNotContaining("private")
        .hasNoCause();
  }

  @Test
  void sqlMayFailOnRowsThatDoNotCount() {
    TranslatorSetting.Step cast = new TranslatorSetting.Sql("CAST(v AS INT)");
    SideBuilder filtered = table("v:text", "1", "tmp").where("v <> 'tmp'").translate("v", cast);
    assertThat(check(table("v", "1"), filtered).verdict()).isEqualTo(Verdict.CONSISTENT);
    SideBuilder log =
        table("id v:text seq", "1,n/a,1", "1,5,2").latestBy("seq").translate("v", cast);
    assertThat(check(table("id v", "1,5"), log).verdict()).isEqualTo(Verdict.CONSISTENT);
    SideBuilder broken =
        table("id v:text seq", "1,5,1", "1,n/a,2").latestBy("seq").translate("v", cast);
    assertThatThrownBy(() -> check(table("id v", "1,5"), broken))
        .hasMessageContaining("fails on a row");
  }

  @Test
  void incrementalSeesARowThatLeftTheFilter() {
    scope = new Scope.ChangedSince("at", Instant.parse("2024-06-01T00:00:00Z"));
    Findings findings =
        check(
            table("id region:text at:date", "1,jp,2024-07-01", "2,us,2024-07-01")
                .where("region = 'kr'"),
            table("id region:text at:date", "1,kr,2023-01-01").where("region = 'kr'"));
    assertThat(findings.counts()).isEqualTo(new Counts(0, 0, 0, 1, 0, 0));
  }

  @Test
  void aRecheckFindsEveryKeyOfTheDifferencesAgain(@TempDir Path output) {
    String folder = output.resolve("differences").toString();
    keyFiles = new HadoopKeyFiles(spark);
    TranslatorSetting.Step hash = new TranslatorSetting.Hash("MD5", Secret.NONE);
    for (SideBuilder source :
        List.of(
            table("id:field", "7|", "\"7\"|", "true|", "{\"a\":[1]}|", "NULL|"),
            table("id:text", "a", "b")
                .translate("id", hash)
                .translate("id", new TranslatorSetting.Sql("left(id, 8)")),
            table("id:date", "0000-00-00", "1200-06-15"),
            table("id:timestamp(6)", "1200-06-15T01:02:03.000004"),
            table("id:decimal", "1.5", "NaN"),
            table("id:bytes", "00ff"),
            table("id:int", "7"),
            table("id:float", "1.5"),
            table("id:double", "NaN"),
            table("id:boolean", "true"))) {
      ColumnType type = source.build().shards().get(0).get().schema().columns().get(0).type();
      SideBuilder empty = table("id:" + (type.is(ColumnType.Family.ANY) ? "field" : type.name()));
      scope = new Scope.AllRows();
      context = new CheckContext(Progress.SILENT, Waiting.REAL_TIME, folder);
      Counts first = check(source, empty).counts();
      scope = new Scope.ListedKeys(folder);
      assertThat(check(source, empty).counts()).as(type.name()).isEqualTo(first);
    }
  }

  @Test
  void refusesExpressionsThatAreNotAboutOneRow() {
    for (String where : List.of("max(id) > 1", "rand() < 0.5", "id >", "nowhere = 1", "id + 1")) {
      assertThatThrownBy(() -> check(table("id"), table("id").where(where)))
          .isInstanceOf(CheckException.class)
          .hasMessageStartingWith("target.where: ");
    }
  }

  @Test
  void differencesHoldEveryMismatchedKeyTyped(@TempDir Path output) {
    String folder = output.resolve("differences").toString();
    context = new CheckContext(Progress.SILENT, Waiting.REAL_TIME, folder);
    check(
        table("id day:date v", "1,1200-06-15,1", "2,2024-01-01,2", "3,2024-01-01,3")
            .key("id", "day"),
        table("id day:date v", "1,1200-06-15,9", "3,2024-01-01,3"));
    Dataset<Row> written = spark.session().read().parquet(folder).orderBy("id");
    assertThat(written.schema().simpleString())
        .isEqualTo("struct<id:bigint,day:date,_kind:string,_columns:array<string>>");
    assertThat(written.toJSON().collectAsList())
        .containsExactly(
            "{\"id\":1,\"day\":\"1200-06-15\",\"_kind\":\"different\",\"_columns\":[\"v\"]}",
            "{\"id\":2,\"day\":\"2024-01-01\",\"_kind\":\"missingInTarget\",\"_columns\":[]}");

    check(table("day:date", "0000-00-00"), table("day:date"));
    assertThat(spark.session().read().parquet(folder).first().getString(0)).isEqualTo("0000-00-00");

    check(table("id", "1"), table("id", "1"));
    assertThat(spark.session().read().parquet(folder).count()).isZero();
  }

  @Test
  void aPassThatOutgrowsItsShareOfTheHeapMovesToSpark() {
    Map<String, String> small = new HashMap<>(SETTINGS);
    small.put("spark.crosscheck.inProcessBytes", "200000");
    String longKey = "k".repeat(500);
    Job job =
        Job.of(
            "t",
            table("id:text v", 1000, i -> longKey + i + ",0").build(),
            table("id:text v", 1000, i -> longKey + i + "," + i % 2).build());
    Findings findings = new TableCheck(new SparkEngine(new SparkRuntime(small))).run(job, context);
    assertThat(findings.counts()).isEqualTo(new Counts(500, 500, 0, 0, 0, 0));
  }

  @Test
  void aRecheckFindsKeysThatTheDifferencesCouldNotSpell(@TempDir Path output) {
    String folder = output.resolve("differences").toString();
    keyFiles = new HadoopKeyFiles(spark);
    context = new CheckContext(Progress.SILENT, Waiting.REAL_TIME, folder);
    TranslatorSetting.Step md5 = new TranslatorSetting.Hash("MD5", Secret.NONE);
    Map.of(
            table("id:text", "a").translate("id", md5),
                table("id:text", "0cc175b9c0f1b6a831c399e269772661", "a"),
            table("id:time"), table("id", "99999999999999"))
        .forEach(
            (source, target) -> {
              scope = new Scope.AllRows();
              assertThat(check(source, target).counts().extraInTarget()).isEqualTo(1);
              scope = new Scope.ListedKeys(folder);
              assertThat(check(source, target).counts().extraInTarget()).isEqualTo(1);
            });
  }

  @Test
  void differencesTooManyForTheDriverAreWrittenByTasks(@TempDir Path output) {
    String folder = output.resolve("differences").toString();
    context = new CheckContext(Progress.SILENT, Waiting.REAL_TIME, folder);
    String longKey = "k".repeat(1000);

    check(table("id:text", 10_000, i -> longKey + i), table("id:text"));

    assertThat(spark.session().read().parquet(folder).distinct().count()).isEqualTo(10_000);
    assertThat(
            output.resolve("differences").toFile().list((dir, name) -> name.endsWith(".parquet")))
        .hasSizeGreaterThan(1);
    assertThat(output.toFile().list()).containsExactly("differences");
  }
}
