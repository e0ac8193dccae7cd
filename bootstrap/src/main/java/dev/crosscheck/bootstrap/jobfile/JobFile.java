package dev.crosscheck.bootstrap.jobfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A job file with its bases merged in, not yet validated.
 *
 * @param name fit to name a folder
 * @param path as the user gave it
 * @param faults why it cannot run whatever it holds, such as that it could not be read
 */
public record JobFile(String name, String path, ObjectNode content, List<String> faults) {
  public JobFile {
    faults = List.copyOf(faults);
  }

  public JobFile withFault(String fault) {
    return new JobFile(
        name, path, content, Stream.concat(faults.stream(), Stream.of(fault)).toList());
  }

  /** A copy in which a field of {@code mode} or another section is replaced. */
  public JobFile with(String section, String field, String value) {
    ObjectNode override = JsonFile.JSON.createObjectNode();
    override.putObject(section).put(field, value);
    return new JobFile(name, path, JobFiles.merge(content, override), faults);
  }

  /** The job's Spark settings as written, their secrets not looked up. */
  public Map<String, String> sparkConfig() {
    Map<String, String> settings = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : content.at("/mode/sparkConfig").properties()) {
      if (entry.getValue().isValueNode() && !Fields.isUnset(entry.getValue())) {
        settings.put(entry.getKey(), entry.getValue().asText());
      }
    }
    return settings;
  }

  /** A copy that keeps only the Spark settings whose names begin so. */
  public JobFile withSparkConfigUnder(String prefix) {
    ObjectNode copy = content.deepCopy();
    if (copy.at("/mode/sparkConfig") instanceof ObjectNode settings) {
      settings.retain(
          sparkConfig().keySet().stream().filter(key -> key.startsWith(prefix)).toList());
    }
    return new JobFile(name, path, copy, faults);
  }

  public boolean reportsTo(String type) {
    JsonNode types = content.at("/report/reportTypes");
    return Stream.concat(Stream.of(types), types.valueStream())
        .anyMatch(each -> each.asText().strip().equalsIgnoreCase(type));
  }

  /** Whether one of its reports goes to standard output. */
  public boolean printsReport() {
    JsonNode types = content.at("/report/reportTypes");
    return Fields.isUnset(types) || reportsTo("console") || reportsTo("json");
  }
}
