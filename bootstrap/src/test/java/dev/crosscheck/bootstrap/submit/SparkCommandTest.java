package dev.crosscheck.bootstrap.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.run.RunOptions;
import dev.crosscheck.domain.error.CheckException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkCommandTest {
  private static final SparkInstall SPARK =
      new SparkInstall(
          "spark-submit",
          Path.of("/lib/crosscheck.jar"),
          List.of(Path.of("/lib/a driver.jar"), Path.of("/lib/iceberg-spark-runtime-3.5.jar")));
  private static final String OUR_JARS =
      "file:///lib/a%20driver.jar,file:///lib/iceberg-spark-runtime-3.5.jar";

  @Test
  void submitsToYarnOnceAndShipsTheJobs() {
    List<String> words =
        words(
            Map.of("spark.executor.memory", "4g"),
            Map.of(),
            "--master",
            "yarn",
            "--deploy-mode=cluster",
            "--queue",
            "etl");

    assertThat(String.join(" ", words))
        .isEqualTo(
            "spark-submit --class dev.crosscheck.bootstrap.Main --master yarn --deploy-mode cluster"
                + " --jars "
                + OUR_JARS
                + " --files file:///stage/jobs.json"
                + " --conf spark.app.name=crosscheck --conf spark.executor.memory=4g"
                + " --conf spark.speculation=false --conf spark.yarn.maxAppAttempts=1"
                + " --conf spark.yarn.submit.waitAppCompletion=true --queue etl"
                + " file:///lib/crosscheck.jar run --parcel=jobs.json --run-id=r1 --parallel=2 --output=s3a://b/out");
  }

  @Test
  void waitsForKubernetesWhereverTheMasterIsSet() {
    Map<String, String> defaults =
        Map.of(
            "spark.master",
            "k8s://https://k8s.example.com:443",
            "spark.submit.deployMode",
            "cluster");

    assertThat(words(Map.of(), defaults))
        .contains(
            "spark.kubernetes.submission.waitAppCompletion=true",
            "file:///stage/jobs.json",
            "--parcel=jobs.json")
        .noneMatch(word -> word.contains("yarn"));
  }

  @Test
  void sendsTheJobsToNoExecutorInClientMode() {
    assertThat(words(Map.of(), Map.of(), "--master", "yarn"))
        .contains("--parcel=/stage/jobs.json")
        .noneMatch(word -> word.equals("--files"));
  }

  @Test
  void addsToTheUsersJarsAndOptionsAndLetsTheirSettingsWin() {
    List<String> words =
        words(
            Map.of("spark.executor.memory", "4g", "spark.speculation", "true"),
            Map.of("spark.jars", "site.jar", "spark.driver.extraJavaOptions", "-Dsite=1"),
            "--master=spark://m:7077",
            "--deploy-mode",
            "cluster",
            "--jars",
            "mine.jar",
            "-c",
            "spark.executor.memory=1g");

    assertThat(words)
        .contains(
            "mine.jar,site.jar," + OUR_JARS,
            "spark.executor.memory=1g",
            "spark.speculation=true",
            "spark.standalone.submit.waitAppCompletion=true")
        .anyMatch(word -> word.matches("spark.driver.extraJavaOptions=--add-opens.* -Dsite=1"));
  }

  @Test
  void shipsNoSecondIceberg() {
    assertThat(
            words(
                Map.of(),
                Map.of(),
                "--packages",
                "org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.12.0"))
        .contains("file:///lib/a%20driver.jar");
  }

  @Test
  void putsNoSecretOnTheCommandLine() {
    Map<String, String> config =
        Map.of(
            "spark.hadoop.fs.s3a.secret.key", "S3CRET",
            "spark.sql.catalog.c.credential", "S3CRET",
            "spark.sql.catalog.c.warehouse", "s3a://k:S3CRET@b",
            "spark.executor.extraJavaOptions", "-DtrustStorePassword=S3CRET",
            "spark.plain", "ENV(S3CRET)");

    assertThat(words(config, Map.of())).noneMatch(word -> word.contains("S3CRET"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"app.jar", "--class=Other", "--master", "--supervise"})
  void refusesWhatWouldDisplaceTheApplication(String argument) {
    assertThatThrownBy(() -> SparkArguments.parse(List.of(argument)))
        .isInstanceOf(CheckException.class);
  }

  private static List<String> words(
      Map<String, String> sparkConfig, Map<String, String> defaults, String... arguments) {
    return new SparkCommand(sparkConfig, SparkArguments.parse(List.of(arguments)), defaults)
        .words(
            SPARK, Path.of("/stage/jobs.json"), new RunOptions("r1", "1", "s3a://b/out", false, 2));
  }

  @Test
  void keepsTheJarsThatASiteGivesToYarn() {
    assertThat(words(Map.of(), Map.of("spark.yarn.dist.jars", "site.jar"), "--master", "yarn"))
        .contains("site.jar," + OUR_JARS);
  }
}
