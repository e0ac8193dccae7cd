package dev.crosscheck.benchmark;

import static java.util.stream.Collectors.joining;

import dev.crosscheck.benchmark.Case.Work;
import dev.crosscheck.benchmark.baseline.Baseline;
import dev.crosscheck.benchmark.library.LibraryCheck;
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
  private static final Path LIB = ROOT.resolve("bootstrap/runtime/target/lib");
  private static final String ICEBERG_4 = "iceberg-spark-runtime-4.1_2.13";
  private static final String BASELINE_HEAP = "8g";

  private Commands() {}

  /** The launcher's first start builds the product and its class archive; that is not timed. */
  static void buildCrosscheck() {
    Tools.run(List.of(LAUNCHER, "--version"));
  }

  static ProcessBuilder crosscheck(
      Via via, Work work, List<String> jobs, Path output, String jvmOptions) {
    if (via == Via.LIBRARY) {
      var program =
          new ProcessBuilder(
              "java",
              "-Xmx" + JobFiles.HEAP,
              "-cp",
              System.getProperty("java.class.path"),
              LibraryCheck.class.getName(),
              output.toString());
      program.command().addAll(jobs);
      program.environment().put("JDK_JAVA_OPTIONS", jvmOptions);
      return program;
    }
    ProcessBuilder command =
        via == Via.SUBMIT
            ? sparkSubmit(
                "4.1",
                JobFiles.HEAP,
                LIB + "/drivers/*:" + classPath(ICEBERG_4),
                List.of("--driver-java-options", jvmOptions, LIB + "/crosscheck.jar"))
            : new ProcessBuilder(LAUNCHER);
    command.environment().put("CROSSCHECK_JAVA_OPTS", jvmOptions);
    command.environment().put("CROSSCHECK_HOME", output.resolveSibling("home").toString());
    command.command().addAll(List.of("run", "--output", output.toString()));
    command.command().addAll(jobs);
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
    // MongoDB's connector does not run on Spark 4.
    return work.data().kind() == DatabaseKind.MONGODB
        ? sparkSubmit(
            "3.5",
            BASELINE_HEAP,
            classPath("iceberg-spark-runtime-3.5_2.12", "mongo-spark-connector_2.12-all"),
            arguments)
        : sparkSubmit(
            "4.1",
            BASELINE_HEAP,
            classPath(ICEBERG_4, "mysql-connector-j", "postgresql"),
            arguments);
  }

  private static ProcessBuilder sparkSubmit(
      String version, String heap, String classPath, List<String> arguments) {
    Path home = Tools.home("spark-" + version).resolve("pyspark");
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

  private static String classPath(String... jars) {
    return Stream.of(jars)
        .map(jar -> TARGET.resolve("jars/" + jar + ".jar").toString())
        .collect(joining(":"));
  }
}
