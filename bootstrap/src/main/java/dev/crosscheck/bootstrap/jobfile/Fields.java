package dev.crosscheck.bootstrap.jobfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.application.secret.Credentials;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One object of a job file. Reading a field notes its fault instead of throwing it, and gives null
 * as for an unset one. What is read, and only that, is copied to the effective job, so that a
 * misspelt password cannot get there.
 */
final class Fields {
  private static final String HIDDEN = "***";

  private final String path;
  private final ObjectNode node;
  private final ObjectNode effective;
  private final List<String> faults;
  private final Secrets secrets;
  private final Set<String> known = new LinkedHashSet<>();

  Fields(String path, ObjectNode node, ObjectNode effective, List<String> faults, Secrets secrets) {
    this.path = path;
    this.node = node;
    this.effective = effective;
    this.faults = faults;
    this.secrets = secrets;
  }

  static boolean isUnset(JsonNode value) {
    return value.isMissingNode()
        || value.isNull()
        || (value.isTextual() && value.asText().isEmpty());
  }

  boolean has(String name) {
    known.add(name);
    return !isUnset(node.path(name));
  }

  void require(String name, String advice) {
    if (!has(name)) {
      faults.add(pathOf(name) + " is missing; " + advice);
    }
  }

  /** A text, number or boolean, converted by a function that may throw a CheckException. */
  <T> @Nullable T value(String name, Function<String, T> convert) {
    if (!has(name)) {
      return null;
    }
    JsonNode value = node.path(name);
    if (!value.isValueNode()) {
      fault(name, "must be a single value, not a list or an object");
      return null;
    }
    effective.set(name, value);
    return attempt(name, () -> convert.apply(value.asText()));
  }

  @Nullable String text(String name) {
    return value(name, text -> text);
  }

  /** A text that may be a reference to the environment, a file or Vault, yet is no secret. */
  @Nullable String lookedUp(String name) {
    return value(name, secrets::lookUp);
  }

  @Nullable Secret secret(String name) {
    Secret secret = value(name, secrets::resolve);
    hide(name);
    return secret;
  }

  /** A catalog's or Spark's property. */
  @Nullable Secret property(String name) {
    Secret secret = value(name, text -> secrets.resolveProperty(name, text));
    if (!Credentials.isPlain(name, node.path(name).asText())) {
      hide(name);
    }
    return secret;
  }

  private void hide(String name) {
    if (effective.has(name)) {
      effective.put(name, HIDDEN);
    }
  }

  /** A list's items; a lone item stands for a list of one. */
  List<JsonNode> items(String name) {
    JsonNode value = node.path(name);
    if (!has(name)) {
      return List.of();
    }
    return value.isArray() ? value.valueStream().toList() : List.of(value);
  }

  List<String> texts(String name) {
    List<JsonNode> items = items(name);
    if (items.stream().anyMatch(item -> !item.isValueNode() || item.isNull())) {
      fault(name, "must be a list of texts, such as [\"a\", \"b\"]");
      return List.of();
    }
    if (has(name)) {
      effective.putArray(name).addAll(items);
    }
    return items.stream().map(JsonNode::asText).toList();
  }

  /** A nested object, which is empty where it is unset. */
  Fields object(String name) {
    if (has(name) && node.get(name) instanceof ObjectNode object) {
      return new Fields(pathOf(name), object, effective.putObject(name), faults, secrets);
    }
    if (has(name)) {
      fault(name, "must be an object, in braces");
    }
    // What a misshapen object lacks is no further fault.
    List<String> further = has(name) ? new ArrayList<>() : faults;
    return new Fields(pathOf(name), node.objectNode(), node.objectNode(), further, secrets);
  }

  /** An object that is the next item of a list. */
  Fields item(String name, ObjectNode content) {
    ArrayNode list = effective.withArrayProperty(name);
    return new Fields(
        pathOf(name) + "[" + list.size() + "]", content, list.addObject(), faults, secrets);
  }

  /** An object whose fields the user names, each read by the function. */
  <T> Map<String, T> map(String name, BiFunction<Fields, String, @Nullable T> read) {
    Fields entries = object(name);
    Map<String, T> map = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : entries.node.properties()) {
      T value = entries.has(entry.getKey()) ? read.apply(entries, entry.getKey()) : null;
      if (value != null) {
        map.put(entry.getKey(), value);
      }
    }
    return map;
  }

  /** The named fields, as the file has them. */
  ObjectNode only(Collection<String> names) {
    return node.objectNode().<ObjectNode>setAll(node).retain(names);
  }

  /** Notes each field that nothing has asked for. */
  void rejectOthers() {
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      if (!known.contains(field.getKey())) {
        fault(field.getKey(), "unknown field; " + Spelling.advice(field.getKey(), known));
      }
    }
  }

  /** Runs a step, and notes its failure under the field's name, or under this object's if empty. */
  <T> @Nullable T attempt(String name, Supplier<T> step) {
    try {
      return step.get();
    } catch (CheckException e) {
      String.valueOf(e.getMessage()).lines().forEach(line -> fault(name, line));
      return null;
    }
  }

  void fault(String name, String message) {
    String place = name.isEmpty() ? path : pathOf(name);
    faults.add(message.startsWith(place) ? message : place + ": " + message);
  }

  int faultCount() {
    return faults.size();
  }

  private String pathOf(String name) {
    return path.isEmpty() ? name : path + "." + name;
  }
}
