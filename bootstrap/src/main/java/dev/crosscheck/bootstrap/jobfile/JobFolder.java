package dev.crosscheck.bootstrap.jobfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.crosscheck.application.discover.Discovery;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A folder of job files, to which jobs that extend one base are added. */
public final class JobFolder {
  /** The fields that, with its name, tell one table from another. */
  private static final List<String> PLACE =
      List.of(
          "datasourceType",
          "host",
          "port",
          "url",
          "uri",
          "database",
          "schema",
          "catalog",
          "namespace");

  private static final String TEMPLATE =
      """
      {
        "extends": %s,
        "source": {"table": %2$s},
        "target": {"table": %2$s}
      }
      """;

  private final Path folder;
  private final JobFile base;

  public JobFolder(Path folder, JobFile base) {
    this.folder = folder;
    this.base = base;
  }

  /** Writes a file for each table that no job in the folder checks, and returns the new files. */
  public List<Path> addJobsFor(List<String> tables) {
    try {
      Files.createDirectories(folder);
      Set<String> covered = new HashSet<>();
      Set<String> taken = new HashSet<>();
      for (Path file : JobFiles.filesIn(folder)) {
        JobFile job = JobFiles.readOne(file);
        taken.addAll(List.of(job.name(), JobFiles.stem(file)));
        // What a faulty file is for can only be told from its name.
        covered.addAll(job.faults().isEmpty() ? tablesOf(job) : List.of(JobFiles.stem(file)));
      }
      Path baseFile = Path.of(base.path()).toAbsolutePath();
      Path reference =
          folder
              .toRealPath()
              .relativize(baseFile.resolveSibling(".").toRealPath())
              .resolve(baseFile.getFileName());
      List<Path> written = new ArrayList<>();
      for (Discovery.NewJob job : Discovery.newJobs(tables, covered, taken)) {
        String content = TEMPLATE.formatted(quoted(reference.toString()), quoted(job.table()));
        written.add(
            Files.writeString(
                folder.resolve(job.name() + ".json"), content, StandardOpenOption.CREATE_NEW));
      }
      return written;
    } catch (IOException e) {
      throw new CheckException(
          "--into: cannot write " + e.getMessage() + "; name a folder that this user can write to",
          e);
    }
  }

  private List<String> tablesOf(JobFile job) {
    JsonNode source = job.content().path("source");
    JsonNode baseSource = base.content().path("source");
    if (!PLACE.stream()
        .allMatch(name -> source.path(name).asText().equals(baseSource.path(name).asText()))) {
      return List.of();
    }
    return Stream.concat(Stream.of(source), source.path("shards").valueStream())
        .map(each -> each.path("table").asText())
        .toList();
  }

  private static String quoted(String text) {
    return JsonNodeFactory.instance.textNode(text).toString();
  }
}
