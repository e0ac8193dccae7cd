package dev.crosscheck.benchmark;

import static java.util.stream.Collectors.joining;

import dev.crosscheck.benchmark.Case.Launch;
import dev.crosscheck.benchmark.Case.Work;
import dev.crosscheck.benchmark.baseline.Baseline;
import dev.crosscheck.benchmark.store.DatabaseKind;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.Tools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command lines that are timed. */
final class Commands {
  private static final Path ROOT = Tools.projectRoot();
  private static final Path TARGET = ROOT.resolve("benchmarks/target");
  private static final String LAUNCHER = ROOT.resolve("bin/crosscheck").toString();
  private static final String APPLICATION =
      ROOT.resolve("bootstrap/target/crosscheck.jar").toString();
  private static final String BASELINE_HEAP = "8g";

  private Commands() {}

  /** The launcher's first start builds the product and its class archive; that is not timed. */
  static void buildCrosscheck() {
    Tools.run(List.of(LAUNCHER, "--version"));
  }

  static ProcessBuilder crosscheck(
      Launch launch, Work work, Path jobs, Path output, String jvmOptions) {
    ProcessBuilder command;
    if (launch == Launch.SPARK_SUBMIT) {
      command =
          sparkSubmit(
              work, JobFiles.HEAP, List.of("--driver-java-options", jvmOptions, APPLICATION));
    } else {
      command = new ProcessBuilder(LAUNCHER);
      command.environment().put("CROSSCHECK_JAVA_OPTS", jvmOptions);
    }
    command.command().addAll(List.of("run", jobs.toString(), "--output", output.toString()));
    return command;
  }

  static ProcessBuilder baseline(Work work, List<String> jobs, Path result) {
    String catalog = "spark.sql.catalog." + JobFiles.CATALOG;
    List<String> arguments = new ArrayList<>();
    Stream.of(
            catalog + "=org.apache.iceberg.spark.SparkCatalog",
            catalog + ".type=hadoop",
            catalog + ".warehouse=" + work.data().warehouse(),
            "spark.sql.session.timeZone=UTC",
            "spark.driver.extraJavaOptions=-Duser.timezone=UTC",
            "spark.log.level=WARN")
        .forEach(setting -> arguments.addAll(List.of("--conf", setting)));
    arguments.addAll(
        List.of("--class", Baseline.class.getName(), TARGET.resolve("benchmarks.jar").toString()));
    arguments.add(result.toString());
    arguments.add(String.join(",", work.data().tables().get(0).keyBounds()));
    arguments.addAll(jobs);
    return sparkSubmit(work, BASELINE_HEAP, arguments);
  }

  private static ProcessBuilder sparkSubmit(Work work, String heap, List<String> arguments) {
    // MongoDB's connector does not run on Spark 4.
    boolean mongodb = work.data().kind() == DatabaseKind.MONGODB;
    Path home = Tools.home(mongodb ? "spark-3.5" : "spark-4.1").resolve("pyspark");
    Stream<String> jars =
        mongodb
            ? Stream.of("iceberg-spark-runtime-3.5_2.12", "mongo-spark-connector_2.12-all")
            : Stream.of("iceberg-spark-runtime-4.1_2.13", "mysql-connector-j", "postgresql");
    String classPath =
        jars.map(jar -> TARGET.resolve("jars/" + jar + ".jar").toString()).collect(joining(":"));
    var command =
        new ProcessBuilder(
            home.resolve("bin/spark-submit").toString(),
            "--master=local[*]",
            "--driver-memory=" + heap,
            "--driver-class-path=" + classPath,
            "--conf=spark.ui.enabled=false");
    command.command().addAll(arguments);
    command.environment().put("SPARK_HOME", home.toString());
    command.environment().put("SPARK_LOCAL_IP", ServerProcess.HOST);
    return command;
  }
}
