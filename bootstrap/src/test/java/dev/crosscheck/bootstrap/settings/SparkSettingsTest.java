package dev.crosscheck.bootstrap.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.bootstrap.Hosts;
import dev.crosscheck.bootstrap.Json;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.secret.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkSettingsTest {
  @Test
  void runsLocallyWithTheCatalogsOfTheConfFolder(@TempDir Path conf) throws IOException {
    Files.writeString(
        conf.resolve("spark-defaults.conf"),
        "spark.master yarn\nspark.eventLog.enabled true\nspark.sql.catalog.lake.type  hive \n");
    SparkSettings settings = settings(Map.of("SPARK_CONF_DIR", conf.toString()), Map.of());

    Map<String, String> own =
        settings.add(
            job(
                "`spark.executor.memory`: `4g`, `spark.master`: `yarn`, `spark.driver.memory`: `3g`, `spark.sql.shuffle.partitions`: 8"),
            false);

    assertThat(settings.complete(own))
        .containsEntry("spark.master", "local[*]")
        .containsEntry("spark.sql.autoBroadcastJoinThreshold", "-1")
        .containsEntry("spark.sql.catalog.lake.type", "hive")
        .containsEntry("spark.sql.shuffle.partitions", "8")
        .doesNotContainKeys("spark.eventLog.enabled", "spark.executor.memory");
    assertThat(settings.notes())
        .singleElement()
        .asString()
        .endsWith(": spark.executor.memory, spark.master");
  }

  @Test
  void keepsEachJobsCatalogApartAndSaysWhatTheyShare() {
    SparkSettings settings = settings(Map.of(), Map.of());

    Map<String, String> first =
        settings.add(job("`spark.sql.catalog.c.warehouse`: `/a`, `spark.sql.x`: 1"), false);
    Map<String, String> second =
        settings.add(job("`spark.sql.catalog.c.warehouse`: `/b`, `spark.sql.x`: 2"), false);

    assertThat(settings.complete(first)).containsEntry("spark.sql.catalog.c.warehouse", "/a");
    assertThat(settings.complete(second))
        .containsEntry("spark.sql.catalog.c.warehouse", "/b")
        .containsEntry("spark.sql.x", "1");
    assertThat(settings.notes()).singleElement().asString().endsWith(": spark.sql.x");
  }

  @Test
  void keepsWhatWasSubmitted() {
    SparkSettings settings =
        settings(Map.of(), Map.of("spark.master", "yarn", "spark.executor.memory", "1g"));

    Map<String, String> own =
        settings.add(job("`spark.executor.memory`: `4g`, `spark.executor.cores`: 4"), false);

    assertThat(settings.complete(own))
        .containsEntry("spark.master", "yarn")
        .containsEntry("spark.executor.memory", "1g")
        .containsEntry("spark.executor.cores", "4")
        .doesNotContainKey("spark.driver.host");
  }

  @Test
  void hasSparkRedactWhatItsOwnPatternMisses() {
    SparkSettings settings =
        settings(Map.of("K", "v"), Map.of("spark.master", "yarn", "spark.redaction.regex", "mine"));

    Map<String, String> own = settings.add(job("`spark.hadoop.plain.name`: `ENV(K)`"), true);

    Predicate<String> redacted =
        Pattern.compile(settings.complete(own).get("spark.redaction.regex")).asPredicate();
    assertThat(
            List.of(
                "mine",
                "plain.name",
                "spark.sql.catalog.c.credential",
                "mongodb://a:b@c",
                "fs.s3a.access.key"))
        .allMatch(redacted);
    assertThat(List.of("spark.executor.memory", "s3a://bucket/a")).noneMatch(redacted);
  }

  @Test
  void takesTheLargestHeap() {
    JobFile small = job("`spark.driver.memory`: `512M`");

    assertThat(DriverMemory.largestMib(List.of(small))).isEqualTo(512);
    assertThat(DriverMemory.largestMib(List.of(small, job("")))).isEqualTo(2048);
    assertThat(DriverMemory.largestMib(List.of(job("`spark.driver.memory`: `3gb`"), small)))
        .isEqualTo(3072);
    assertThatThrownBy(
            () -> settings(Map.of(), Map.of()).add(job("`spark.driver.memory`: `1.5g`"), false))
        .hasMessageContaining("mode.sparkConfig.spark.driver.memory: '1.5g'");
  }

  private static SparkSettings settings(
      Map<String, String> environment, Map<String, String> submitted) {
    return new SparkSettings(Hosts.of(environment, submitted), new Secrets(environment));
  }

  private static JobFile job(String sparkConfig) {
    return Json.job("{`mode`: {`sparkConfig`: {" + sparkConfig + "}}}");
  }
}
