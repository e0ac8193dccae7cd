package dev.crosscheck.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** JSON for tests, written with backticks for quotes. */
public final class Json {
  private Json() {}

  public static Path write(Path file, String json) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, json.replace('`', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static ObjectNode parse(String json) {
    try {
      return (ObjectNode) new ObjectMapper().readTree(json.replace('`', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static JobFile job(String json) {
    return new JobFile("job", "job.json", parse(json), List.of());
  }

  public static JsonNode result(Path output, String name) throws IOException {
    return new ObjectMapper().readTree(output.resolve(name).resolve("result.json").toFile());
  }

  /** The bytes of every file below a folder, to search for what must not be there. */
  public static String everythingIn(Path folder) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(each -> !each.toString().endsWith(".jar"))
              .toList()) {
        all.append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    return all.toString();
  }
}
