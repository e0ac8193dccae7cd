package dev.crosscheck.bootstrap.jobfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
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
    return new JobFile(name, path, Bases.merge(content, override), faults);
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

  /** A stand-in for this job that has nothing but these Spark settings. */
  public JobFile withOnly(Map<String, String> settings) {
    ObjectNode copy = content.objectNode();
    ObjectNode sparkConfig = copy.putObject("mode").putObject("sparkConfig");
    settings.forEach(sparkConfig::put);
    return new JobFile(name, path, copy, faults);
  }

  /** A copy without these reports, and without their settings. */
  public JobFile withoutReports(String... types) {
    ObjectNode copy = content.deepCopy();
    if (copy.get("report") instanceof ObjectNode report) {
      ArrayNode others = report.remove(List.of(types)).putArray("reportTypes");
      reportTypes()
          .filter(type -> Stream.of(types).noneMatch(type::equalsIgnoreCase))
          .forEach(others::add);
    }
    return new JobFile(name, path, copy, faults);
  }

  public boolean reportsTo(String type) {
    return reportTypes().anyMatch(type::equalsIgnoreCase);
  }

  /** Whether one of its reports goes to standard output. */
  public boolean printsReport() {
    return reportTypes().findAny().isEmpty() || reportsTo("console") || reportsTo("json");
  }

  private Stream<String> reportTypes() {
    JsonNode types = content.at("/report/reportTypes");
    return (types.isArray() ? types.valueStream() : Stream.of(types))
        .filter(type -> !Fields.isUnset(type))
        .map(type -> type.asText().strip());
  }
}
