package dev.crosscheck.bootstrap.process;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What the process was started with.
 *
 * @param sparkProperties those that {@code spark-submit} handed over; none under the launcher
 */
public record Host(
    Terminal terminal,
    Map<String, String> environment,
    Map<String, String> sparkProperties,
    Launcher launcher) {

  public static Host ofThisProcess() {
    Map<String, String> spark = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith("spark.")) {
        spark.put(name, System.getProperty(name));
      }
    }
    Terminal terminal =
        new Terminal(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("crosscheck.terminal"));
    // Standard output is for results alone, whatever a library prints.
    System.setOut(System.err);
    return new Host(terminal, System.getenv(), Map.copyOf(spark), Launcher.ofThisProcess());
  }

  /** An environment variable; an empty one is unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  public boolean isDebugging() {
    return variable("CROSSCHECK_DEBUG").filter(value -> !value.matches("0|false")).isPresent();
  }

  public boolean isSubmitted() {
    return sparkProperties.containsKey("spark.master");
  }

  /** Whether this is a driver on a cluster's machine, whose disk will be lost. */
  public boolean isClusterDriver() {
    return "cluster".equals(sparkProperties.get("spark.submit.deployMode"))
        || "true".equals(sparkProperties.get("spark.kubernetes.submitInDriver"));
  }

  public boolean isYarnDriver() {
    return isClusterDriver() && "yarn".equals(sparkProperties.get("spark.master"));
  }

  /** Where the embedded history lives. */
  public Path home() {
    return variable("CROSSCHECK_HOME")
        .map(Path::of)
        .orElseGet(
            () -> Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".crosscheck"));
  }
}
