package dev.crosscheck.bootstrap.submit;

import dev.crosscheck.application.run.RunOptions;
import dev.crosscheck.application.secret.Credentials;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code spark-submit} command for the jobs of one {@code sparkConfig}. It holds none of their
 * secrets.
 */
final class SparkCommand {
  private static final String JAVA_OPTIONS = "spark.driver.extraJavaOptions";

  /** Spark 3.5 opens these to every JVM that it starts, but for a standalone cluster's driver. */
  private static final String OPENS =
      Stream.of(
              "java.lang",
              "java.lang.invoke",
              "java.io",
              "java.net",
              "java.nio",
              "java.util",
              "java.util.concurrent",
              "sun.nio.ch",
              "sun.util.calendar")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .collect(Collectors.joining(" "));

  private final SparkArguments arguments;
  private final Map<String, String> defaults;
  private final Map<String, String> fromJobs = new TreeMap<>();

  SparkCommand(
      Map<String, String> sparkConfig, SparkArguments arguments, Map<String, String> defaults) {
    this.arguments = arguments;
    this.defaults = defaults;
    // The driver sets these itself. Even from a properties file, they would reach a standalone
    // driver's command line.
    fromJobs.putAll(sparkConfig);
    fromJobs.entrySet().removeIf(entry -> Credentials.mayHoldOne(entry.getKey(), entry.getValue()));
  }

  boolean isClusterMode() {
    return setting("spark.submit.deployMode").equals("cluster");
  }

  boolean isStandalone() {
    return setting("spark.master").startsWith("spark://");
  }

  /** Spark never empties the folder through which it ships files to Kubernetes. */
  boolean leavesJobsBehind() {
    return isClusterMode() && setting("spark.master").startsWith("k8s:");
  }

  private boolean isYarn() {
    return setting("spark.master").equals("yarn");
  }

  List<String> words(SparkInstall spark, Path parcel, RunOptions options) {
    // These two put shipped files in the driver's working folder; elsewhere it reads ours.
    boolean ships = isClusterMode() && !isStandalone();
    Map<String, String> settings = settings();
    boolean hasIceberg =
        (list("spark.jars") + list("spark.jars.packages")).contains(SparkInstall.ICEBERG);
    settings.put(
        "spark.jars",
        list(
            "spark.jars",
            spark.jars().stream()
                .filter(jar -> !hasIceberg || !SparkInstall.isIceberg(jar))
                .toArray(Path[]::new)));
    if (ships) {
      settings.put("spark.files", list("spark.files", parcel));
    }
    List<String> words =
        new ArrayList<>(List.of(spark.program(), "--class", "dev.crosscheck.bootstrap.Main"));
    // As options, because a cluster's own wrapper script may look for them.
    for (String option : List.of("--master", "--deploy-mode", "--jars", "--files")) {
      String value = settings.remove(SparkArguments.PROPERTIES.get(option));
      if (value != null) {
        words.addAll(List.of(option, value));
      }
    }
    settings.forEach((name, value) -> words.addAll(List.of("--conf", name + "=" + value)));
    words.addAll(arguments.others());
    words.addAll(List.of(spark.applicationJar().toUri().toString(), "run"));
    words.add("--parcel=" + (ships ? parcel.getFileName() : parcel));
    words.add("--run-id=" + options.runId());
    words.add("--parallel=" + options.parallel());
    if (options.output() != null) {
      words.add("--output=" + options.output());
    }
    if (options.resume()) {
      words.add("--resume");
    }
    return words;
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    settings.put("spark.app.name", "crosscheck");
    // A speculative task would read a live table a second time.
    settings.put("spark.speculation", "false");
    if (isYarn()) {
      // YARN would take exit code 1 for a crash, and scan everything again.
      settings.put("spark.yarn.maxAppAttempts", "1");
    }
    settings.putAll(fromJobs);
    settings.putAll(arguments.settings());
    if (isClusterMode() && isStandalone()) {
      settings.put("spark.standalone.submit.waitAppCompletion", "true");
      // The master would start a driver that exits with 1 again and again.
      settings.put("spark.driver.supervise", "false");
      settings.put(JAVA_OPTIONS, (OPENS + " " + setting(JAVA_OPTIONS)).strip());
    } else if (isClusterMode()) {
      settings.put(
          isYarn()
              ? "spark.yarn.submit.waitAppCompletion"
              : "spark.kubernetes.submission.waitAppCompletion",
          "true");
    }
    return settings;
  }

  private String setting(String name) {
    return arguments
        .settings()
        .getOrDefault(name, fromJobs.getOrDefault(name, defaults.getOrDefault(name, "")));
  }

  /** A list of files from every source, since ours must not displace the user's. */
  private String list(String name, Path... ours) {
    // On YARN, spark-submit overwrites the second property with the first.
    List<String> names =
        isYarn() ? List.of(name, name.replace("spark.", "spark.yarn.dist.")) : List.of(name);
    return Stream.concat(
            Stream.of(arguments.settings(), fromJobs, defaults)
                .flatMap(source -> names.stream().map(each -> source.getOrDefault(each, ""))),
            Stream.of(ours).map(file -> file.toUri().toString()))
        .filter(files -> !files.isEmpty())
        .distinct()
        .collect(Collectors.joining(","));
  }
}
