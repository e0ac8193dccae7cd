package dev.crosscheck.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A command such as {@code bin/crosscheck}, started as a user would, with its output kept. */
public final class Launch {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** How the command ended. */
  public record Ended(int exitCode, String out, String err) {}

  private final Process process;
  private final Path out;
  private final Path err;

  /** Starts in a folder, which also gets the history and the files of the command's output. */
  public Launch(Path folder, Map<String, String> environment, List<String> command) {
    try {
      out = Files.createTempFile(folder, "stdout", ".log");
      err = Files.createTempFile(folder, "stderr", ".log");
      ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
      // The developer's own databases, webhook, Vault and Spark must stay out of a test.
      builder
          .environment()
          .keySet()
          .removeIf(
              name ->
                  name.matches(
                      "(CROSSCHECK_(DATABASE|WEBHOOK|JARS|DEBUG)|VAULT_|SPARK_|HADOOP_).*"));
      builder.environment().put("CROSSCHECK_HOME", folder.resolve("home").toString());
      builder.environment().putAll(environment);
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts the checkout's launcher, which builds the product if need be. */
  public static Launch crosscheck(
      Path folder, Map<String, String> environment, String... arguments) {
    String launcher = Tools.projectRoot().resolve("bin/crosscheck").toString();
    return new Launch(
        folder, environment, Stream.concat(Stream.of(launcher), Stream.of(arguments)).toList());
  }

  /** The built product's jars: {@code crosscheck.jar}, {@code drivers}, {@code iceberg}. */
  public static Path lib() {
    Tools.run(List.of(Tools.projectRoot().resolve("scripts/build").toString()));
    return Tools.projectRoot().resolve("bootstrap/runtime/target/lib");
  }

  public ProcessHandle process() {
    return process.toHandle();
  }

  public Ended await() {
    try {
      if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        process.destroyForcibly();
        throw new IllegalStateException("The command did not end:\n" + Files.readString(err));
      }
      return new Ended(process.exitValue(), Files.readString(out), Files.readString(err));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
