package dev.crosscheck.spark.sql;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.value.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The allow-list for a job's {@code jdbcParameters}. Drivers have settings that load classes, read
 * files, run SQL or cut results short.
 *
 * @param passed reach the driver
 * @param ignored are usual in other tools' settings, but could alter values or how they are read
 */
public record JdbcParameters(List<String> passed, List<String> ignored) {
  /** Those of the given parameters that reach the driver, spelled as it expects. */
  public Map<String, String> accept(@Nullable Map<String, String> given, Problems problems) {
    List<String> known = Stream.concat(passed.stream(), ignored.stream()).toList();
    Map<String, String> accepted = new LinkedHashMap<>();
    requireNonNullElse(given, Map.<String, String>of())
        .forEach(
            (name, value) -> {
              Optional<String> meant = Names.resolve(name, known);
              if (meant.isEmpty()) {
                problems.add(
                    "jdbcParameters: '%s' is not allowed; remove it. Those that take effect are %s"
                        .formatted(name, String.join(", ", passed)));
              } else if (passed.contains(meant.get()) && value != null && !value.isEmpty()) {
                accepted.put(meant.get(), value);
              }
            });
    return Map.copyOf(accepted);
  }
}
