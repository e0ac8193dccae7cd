package dev.crosscheck.bootstrap.submit;

import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.settings.SparkDefaults;
import dev.crosscheck.domain.error.CheckException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's arguments for {@code spark-submit}.
 *
 * @param settings those that stand for one of Spark's properties, by the property's name
 * @param others the rest, as they were given
 */
record SparkArguments(
    Map<String, String> settings, List<String> others, @Nullable Path propertiesFile) {
  static final Map<String, String> PROPERTIES =
      Map.of(
          "--master", "spark.master",
          "--deploy-mode", "spark.submit.deployMode",
          "--name", "spark.app.name",
          "--jars", "spark.jars",
          "--packages", "spark.jars.packages",
          "--files", "spark.files",
          "--driver-java-options", "spark.driver.extraJavaOptions");
  private static final Set<String> SWITCHES = Set.of("--verbose", "-v", "--load-spark-defaults");

  static SparkArguments parse(List<String> arguments) {
    Map<String, String> byConf = new LinkedHashMap<>();
    Map<String, String> byOption = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    Path propertiesFile = null;
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String[] parts = rest.next().split("=", 2);
      String option = parts[0];
      if (option.equals("--supervise")) {
        throw new CheckException(
            "--supervise would check an inconsistent table again and again; leave it out");
      }
      if (SWITCHES.contains(option)) {
        others.add(option);
        continue;
      }
      if (!option.startsWith("-")
          || option.equals("--class")
          || (parts.length == 1 && !rest.hasNext())) {
        throw new CheckException(
            "After --, give only options of spark-submit with their values, such as --master yarn; the class and the jar are set for you. Look at "
                + option);
      }
      String value = parts.length == 2 ? parts[1] : rest.next();
      if ((option.equals("--conf") || option.equals("-c")) && value.contains("=")) {
        byConf.put(value.substring(0, value.indexOf('=')), value.substring(value.indexOf('=') + 1));
      } else if (PROPERTIES.containsKey(option)) {
        byOption.put(PROPERTIES.get(option), value);
      } else {
        others.addAll(List.of(option, value));
        propertiesFile = option.equals("--properties-file") ? Path.of(value) : propertiesFile;
      }
    }
    // As in spark-submit, an option wins over --conf wherever it stands.
    byConf.putAll(byOption);
    return new SparkArguments(byConf, others, propertiesFile);
  }

  /** The properties that {@code spark-submit} will read from files. */
  Map<String, String> defaults(Host host) {
    Map<String, String> defaults = new HashMap<>();
    if (propertiesFile == null || others.contains("--load-spark-defaults")) {
      defaults.putAll(SparkDefaults.ofSparkSubmit(host));
    }
    if (propertiesFile != null) {
      defaults.putAll(SparkDefaults.read(propertiesFile));
    }
    return defaults;
  }
}
