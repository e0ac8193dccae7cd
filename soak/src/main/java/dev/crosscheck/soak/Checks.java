package dev.crosscheck.soak;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the launcher on both copies, with nothing set but where they are. */
final class Checks {
  private static final List<String> COPIES = List.of(ChangeLogCopy.TABLE, UpsertCopy.TABLE);
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;

  /** One run of the launcher, and each copy's {@code result.json}. */
  record Run(String name, int exitCode, List<JsonNode> results) {}

  Checks(Path folder, MySqlServer source, Path warehouse) throws IOException {
    this.folder = folder;
    Path jobs = Files.createDirectories(folder.resolve("jobs"));
    for (String copy : COPIES) {
      ObjectNode job = JSON.createObjectNode();
      job.putObject("source")
          .put("datasourceType", "mysql")
          .put("host", MySqlServer.HOST)
          .put("port", source.port())
          .put("database", Workload.DATABASE)
          .put("table", Workload.TABLE)
          .put("username", MySqlServer.READER)
          .put("password", MySqlServer.READER_PASSWORD);
      ObjectNode target = job.putObject("target");
      target
          .put("datasourceType", "iceberg")
          .put("catalog", "lake")
          .put("namespace", Copy.NAMESPACE)
          .put("table", copy);
      target
          .putObject("catalogProperties")
          .put("type", "hadoop")
          .put("warehouse", warehouse.toString());
      if (copy.equals(ChangeLogCopy.TABLE)) {
        target.put("pipeline", "kafka-connect");
      }
      JSON.writeValue(jobs.resolve(copy + ".json").toFile(), job);
    }
  }

  Run run(String name) throws IOException, InterruptedException {
    Path output = Files.createDirectories(folder.resolve(name));
    String launcher = Tools.projectRoot().resolve("bin/crosscheck").toString();
    // A real pipeline has machines of its own; here the checks must not starve it.
    Process process =
        new ProcessBuilder(
                "nice",
                launcher,
                "run",
                folder.resolve("jobs").toString(),
                "--output",
                output.toString())
            .redirectErrorStream(true)
            .redirectOutput(output.resolve("console.txt").toFile())
            .start();
    try {
      int exitCode = process.waitFor();
      List<JsonNode> results = new ArrayList<>();
      for (String copy : COPIES) {
        results.add(JSON.readTree(output.resolve(copy).resolve("result.json").toFile()));
      }
      return new Run(name, exitCode, results);
    } finally {
      process.destroy();
    }
  }
}
