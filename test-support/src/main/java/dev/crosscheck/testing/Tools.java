package dev.crosscheck.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The programs that {@code scripts/install-tool} installs. */
public final class Tools {
  private static final Map<String, Path> HOMES = new ConcurrentHashMap<>();

  private Tools() {}

  /** The checkout: the system property {@code crosscheck.root}, else the working folder. */
  public static Path projectRoot() {
    return Path.of(System.getProperty("crosscheck.root", "")).toAbsolutePath();
  }

  /** The folder of a tool such as {@code mysql-8.4}, which is installed first if need be. */
  public static Path home(String name) {
    return HOMES.computeIfAbsent(
        name,
        tool -> {
          String script = projectRoot().resolve("scripts/install-tool").toString();
          List<String> lines = run(List.of(script, tool)).lines().toList();
          return Path.of(lines.get(lines.size() - 1));
        });
  }

  /** Runs a command to its end and returns all that it printed; fails unless it exits with 0. */
  public static String run(List<String> command) {
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed:\n" + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
