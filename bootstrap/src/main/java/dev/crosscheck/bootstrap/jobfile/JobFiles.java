package dev.crosscheck.bootstrap.jobfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the job files that a command names, merges in what they extend, and names the jobs. */
public final class JobFiles {
  private static final String SUFFIX = ".json";
  private static final int MOST_BASES = 200;
  private static final int LONGEST_NAME_BYTES = 200;
  private static final Pattern UNFIT_NAME = Pattern.compile("[/\\\\\\p{Cntrl}]|^[.\\s]*$");

  private final Map<Path, ObjectNode> bases = new HashMap<>();

  private JobFiles() {}

  /** Every job that the files and folders stand for. One that cannot be read carries its fault. */
  public static List<JobFile> read(List<Path> arguments) {
    JobFiles reader = new JobFiles();
    Map<Path, JobFile> jobs = new LinkedHashMap<>();
    for (Path argument : arguments) {
      List<Path> files = Files.isDirectory(argument) ? filesIn(argument) : List.of(argument);
      if (files.isEmpty()) {
        String fault = "The folder " + argument + " holds no *.json file; name one with job files";
        jobs.put(identity(argument), broken(argument, fault));
      }
      files.forEach(file -> jobs.computeIfAbsent(identity(file), same -> reader.job(file)));
    }
    // A base may lie among the jobs that extend it; unless it names a table, it is no job itself.
    jobs.entrySet()
        .removeIf(job -> reader.bases.containsKey(job.getKey()) && !namesTable(job.getValue()));
    return withDistinctNames(withCommonReport(jobs.values()));
  }

  /** The {@code *.json} files of a folder by name, without the hidden ones that editors leave. */
  public static List<Path> filesIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> hasSuffix(fileName(file)) && !fileName(file).startsWith("."))
          .filter(file -> !Files.isDirectory(file))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new CheckException(
          "The folder " + folder + " cannot be listed; check its permissions", e);
    }
  }

  /** One file, whatever it lacks. */
  public static JobFile readOne(Path file) {
    return new JobFiles().job(file);
  }

  private JobFile job(Path file) {
    try {
      ObjectNode own = JsonFile.read(file);
      JsonNode given = own.path("name");
      boolean named = given.isValueNode() && !Fields.isUnset(given);
      String name = named ? given.asText() : stem(file);
      if (!isFit(name)) {
        return broken(
            file,
            "name: '%s' cannot name a folder; give up to %s bytes, without slashes and not only dots"
                .formatted(name, LONGEST_NAME_BYTES));
      }
      try {
        return new JobFile(name, file.toString(), extend(own, file, new ArrayList<>()), List.of());
      } catch (CheckException e) {
        return new JobFile(name, file.toString(), empty(), List.of("extends: " + e.getMessage()));
      }
    } catch (CheckException e) {
      return broken(file, String.valueOf(e.getMessage()));
    }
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
    if (chain.contains(key) || chain.size() > MOST_BASES) {
      throw new CheckException(baseFile + " extends itself in the end; break the circle");
    }
    ObjectNode base = bases.get(key);
    if (base == null) {
      base = extend(JsonFile.read(baseFile), baseFile, chain);
      // Inherited, a name would put this job's result in place of the base's.
      base.remove("name");
      bases.put(key, base);
    }
    return merge(base, own);
  }

  /** Objects merge, and everything else replaces. The result shares nodes with its inputs. */
  static ObjectNode merge(ObjectNode base, ObjectNode over) {
    ObjectNode merged = empty().setAll(base);
    for (Map.Entry<String, JsonNode> field : over.properties()) {
      merged.set(
          field.getKey(),
          base.get(field.getKey()) instanceof ObjectNode below
                  && field.getValue() instanceof ObjectNode above
              ? merge(below, above)
              : field.getValue());
    }
    return merged;
  }

  /** A file that cannot be read reports where all the others do, or nobody would hear of it. */
  private static List<JobFile> withCommonReport(Collection<JobFile> jobs) {
    List<JsonNode> reports =
        jobs.stream()
            .filter(job -> job.faults().isEmpty())
            .map(job -> job.content().path("report"))
            .distinct()
            .toList();
    if (reports.size() != 1 || !reports.get(0).isObject()) {
      return List.copyOf(jobs);
    }
    ObjectNode common = empty().set("report", reports.get(0));
    return jobs.stream()
        .map(
            job ->
                job.faults().isEmpty()
                    ? job
                    : new JobFile(job.name(), job.path(), common, job.faults()))
        .toList();
  }

  /** Names that differ only in letter case or Unicode form are one folder on some file systems. */
  private static List<JobFile> withDistinctNames(Collection<JobFile> jobs) {
    Map<String, JobFile> byName = new LinkedHashMap<>();
    for (JobFile job : jobs) {
      byName.merge(
          Normalizer.normalize(job.name(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT),
          job,
          (first, other) ->
              first.withFault(
                  "%s and %s are both named '%s', so neither was run; give one another \"name\""
                      .formatted(first.path(), other.path(), other.name())));
    }
    return List.copyOf(byName.values());
  }

  private static boolean namesTable(JobFile job) {
    return Stream.of("/source/table", "/source/shards/0/table")
        .anyMatch(field -> !Fields.isUnset(job.content().at(field)));
  }

  private static JobFile broken(Path file, String fault) {
    String name = isFit(stem(file)) ? stem(file) : "unnamed";
    return new JobFile(name, file.toString(), empty(), List.of(fault));
  }

  private static boolean isFit(String name) {
    return !UNFIT_NAME.matcher(name).find() && name.getBytes(UTF_8).length <= LONGEST_NAME_BYTES;
  }

  static String stem(Path file) {
    String name = fileName(file);
    return hasSuffix(name) ? name.substring(0, name.length() - SUFFIX.length()) : name;
  }

  private static boolean hasSuffix(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(SUFFIX);
  }

  private static String fileName(Path file) {
    return Objects.toString(file.getFileName(), "");
  }

  /** Follows links to folders, past which {@code ..} leads elsewhere than it seems to. */
  private static Path identity(Path file) {
    try {
      return file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(fileName(file));
    } catch (IOException absent) {
      return file.toAbsolutePath();
    }
  }

  private static ObjectNode empty() {
    return JsonFile.JSON.createObjectNode();
  }
}
