package dev.crosscheck.bootstrap.jobfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Merges into job files what they extend. Each base is read once. */
final class Bases {
  private static final int LONGEST_CHAIN = 200;

  private final Map<Path, ObjectNode> merged = new HashMap<>();

  ObjectNode extend(ObjectNode own, Path file) {
    return extend(own, file, new ArrayList<>());
  }

  /** Whether some file so far extends this one. */
  boolean contain(Path file) {
    return merged.containsKey(identity(file));
  }

  private ObjectNode extend(ObjectNode own, Path file, List<Path> chain) {
    JsonNode reference = own.remove("extends");
    if (reference == null || Fields.isUnset(reference)) {
      return own;
    }
    if (!reference.isTextual() || reference.asText().contains("\0")) {
      throw new CheckException("in " + file + " it must be the path of one base file");
    }
    chain.add(identity(file));
    Path baseFile = file.resolveSibling(reference.asText());
    Path key = identity(baseFile);
    if (chain.contains(key) || chain.size() > LONGEST_CHAIN) {
      throw new CheckException(baseFile + " extends itself in the end; break the circle");
    }
    ObjectNode base = merged.get(key);
    if (base == null) {
      base = extend(JsonFile.read(baseFile), baseFile, chain);
      // Inherited, a name would put this job's result in place of the base's.
      base.remove("name");
      merged.put(key, base);
    }
    return merge(base, own);
  }

  /** Objects merge, and everything else replaces. The result shares nodes with its inputs. */
  static ObjectNode merge(ObjectNode base, ObjectNode over) {
    ObjectNode both = base.objectNode().setAll(base);
    for (Map.Entry<String, JsonNode> field : over.properties()) {
      both.set(
          field.getKey(),
          base.get(field.getKey()) instanceof ObjectNode below
                  && field.getValue() instanceof ObjectNode above
              ? merge(below, above)
              : field.getValue());
    }
    return both;
  }

  /** Follows links to folders, past which {@code ..} leads elsewhere than it seems to. */
  static Path identity(Path file) {
    try {
      return file.toAbsolutePath()
          .resolveSibling(".")
          .toRealPath()
          .resolve(JobFiles.fileName(file));
    } catch (IOException absent) {
      return file.toAbsolutePath();
    }
  }
}
