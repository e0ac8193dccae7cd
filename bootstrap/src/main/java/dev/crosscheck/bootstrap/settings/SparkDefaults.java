package dev.crosscheck.bootstrap.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** The user's {@code spark-defaults.conf}. */
public final class SparkDefaults {
  private SparkDefaults() {}

  /** The file in SPARK_CONF_DIR; nothing without that variable. */
  public static Map<String, String> ofConfDir(Host host) {
    return host.variable("SPARK_CONF_DIR").map(SparkDefaults::inFolder).orElse(Map.of());
  }

  /** The file that {@code spark-submit} reads unless it is given another. */
  public static Map<String, String> ofSparkSubmit(Host host) {
    return host.variable("SPARK_CONF_DIR")
        .or(() -> host.variable("SPARK_HOME").map(home -> home + "/conf"))
        .map(SparkDefaults::inFolder)
        .orElse(Map.of());
  }

  private static Map<String, String> inFolder(String folder) {
    Path file = Path.of(folder, "spark-defaults.conf");
    return Files.notExists(file) ? Map.of() : read(file);
  }

  public static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    try (Reader reader = new InputStreamReader(Files.newInputStream(file), UTF_8)) {
      properties.load(reader);
    } catch (IOException | IllegalArgumentException e) {
      throw new CheckException(
          file + " cannot be read as Spark's properties; check its permissions and backslashes", e);
    }
    Map<String, String> settings = new TreeMap<>();
    for (String name : properties.stringPropertyNames()) {
      settings.put(name, properties.getProperty(name).strip());
    }
    return settings;
  }
}
