package dev.crosscheck.bootstrap.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.domain.error.CheckException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The user's Spark, and the jars that it needs from us.
 *
 * @param jars the drivers, the user's own, and Iceberg's runtime for this Spark if we have one
 */
record SparkInstall(String program, Path applicationJar, List<Path> jars) {
  static final String ICEBERG = "iceberg-spark-runtime";

  private static final Pattern VERSIONS =
      Pattern.compile("(?s)version (\\d+\\.\\d+)\\..*?Scala version (\\d+\\.\\d+)");

  static SparkInstall find(Host host) {
    Path lib = host.launcher().lib();
    if (lib == null) {
      throw new CheckException(
          "submit needs the launcher, bin/crosscheck; under spark-submit, use run");
    }
    Optional<Path> home = host.variable("SPARK_HOME").map(Path::of);
    String program =
        home.map(folder -> folder.resolve("bin/spark-submit").toString()).orElse("spark-submit");
    List<Path> jars = new ArrayList<>();
    host.variable("CROSSCHECK_JARS").ifPresent(folder -> jars.addAll(jarsIn(Path.of(folder), "")));
    jars.addAll(jarsIn(lib.resolve("drivers"), ""));
    boolean hasIceberg =
        jars.stream().anyMatch(SparkInstall::isIceberg)
            || home.filter(folder -> !jarsIn(folder.resolve("jars"), ICEBERG).isEmpty())
                .isPresent();
    if (!hasIceberg) {
      String name = ICEBERG + "-" + versions(program);
      List<Path> iceberg = jarsIn(lib.resolve("iceberg"), name);
      if (iceberg.isEmpty()) {
        host.terminal()
            .warn(
                "there is no "
                    + name
                    + " to ship; put it in CROSSCHECK_JARS unless the cluster has it");
      }
      jars.addAll(iceberg);
    }
    return new SparkInstall(program, lib.resolve("crosscheck.jar"), jars);
  }

  static boolean isIceberg(Path jar) {
    return String.valueOf(jar.getFileName()).startsWith(ICEBERG);
  }

  /** Spark's and Scala's, as Iceberg's jars spell them: {@code 3.5_2.12}. */
  private static String versions(String program) {
    try {
      Process process = new ProcessBuilder(program, "--version").redirectErrorStream(true).start();
      Matcher versions =
          VERSIONS.matcher(new String(process.getInputStream().readAllBytes(), UTF_8));
      if (!versions.find()) {
        throw new CheckException(
            program + " --version names no version; run it to see what it lacks");
      }
      return versions.group(1) + "_" + versions.group(2);
    } catch (IOException e) {
      throw cannotStart(program, e);
    }
  }

  static CheckException cannotStart(String program, IOException cause) {
    return new CheckException(
        "Cannot start "
            + program
            + "; set SPARK_HOME or put spark-submit on the PATH, or check on this machine with run",
        cause);
  }

  private static List<Path> jarsIn(Path folder, String prefix) {
    File[] jars =
        folder
            .toFile()
            .listFiles((parent, name) -> name.startsWith(prefix) && name.endsWith(".jar"));
    return jars == null
        ? List.of()
        : Stream.of(jars).map(jar -> jar.toPath().toAbsolutePath()).sorted().toList();
  }
}
