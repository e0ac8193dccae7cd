package dev.crosscheck.bootstrap.jobfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the job files that a command names, reads them, and names the jobs. */
public final class JobFiles {
  private static final String SUFFIX = ".json";
  private static final int LONGEST_NAME_BYTES = 200;
  private static final Pattern UNFIT_NAME = Pattern.compile("[/\\\\\\p{Cntrl}]|^[.\\s]*$");

  private final Bases bases = new Bases();

  private JobFiles() {}

  /** Every job that the files and folders stand for. One that cannot be read carries its fault. */
  public static List<JobFile> read(List<Path> arguments) {
    JobFiles reader = new JobFiles();
    Map<Path, JobFile> jobs = new LinkedHashMap<>();
    for (Path argument : arguments) {
      List<Path> files = Files.isDirectory(argument) ? filesIn(argument) : List.of(argument);
      if (files.isEmpty()) {
        String fault = "The folder " + argument + " holds no *.json file; name one with job files";
        jobs.put(Bases.identity(argument), broken(argument, fault));
      }
      files.forEach(file -> jobs.computeIfAbsent(Bases.identity(file), same -> reader.job(file)));
    }
    // A base may lie among the jobs that extend it; unless it names a table, it is no job itself.
    jobs.entrySet()
        .removeIf(job -> reader.bases.contain(job.getKey()) && !namesTable(job.getValue()));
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
        return new JobFile(name, file.toString(), bases.extend(own, file), List.of());
      } catch (CheckException e) {
        return new JobFile(name, file.toString(), empty(), List.of("extends: " + e.getMessage()));
      }
    } catch (CheckException e) {
      return broken(file, String.valueOf(e.getMessage()));
    }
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

  static String fileName(Path file) {
    return Objects.toString(file.getFileName(), "");
  }

  private static ObjectNode empty() {
    return JsonFile.JSON.createObjectNode();
  }
}
