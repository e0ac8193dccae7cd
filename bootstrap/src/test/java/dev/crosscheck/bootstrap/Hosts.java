package dev.crosscheck.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.bootstrap.command.Crosscheck;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.process.Launcher;
import dev.crosscheck.bootstrap.process.Terminal;
import dev.crosscheck.testing.Launch;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.stream.Stream;

/** Processes for tests that stay inside this JVM. */
public final class Hosts {
  private Hosts() {}

  public static Host of(Map<String, String> environment, Map<String, String> sparkProperties) {
    Terminal silent =
        new Terminal(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false);
    return new Host(silent, environment, sparkProperties, Launcher.NONE);
  }

  /** Runs a command, and keeps what it prints. */
  public static Launch.Ended execute(Map<String, String> environment, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Host host = new Host(new Terminal(out, err, false), environment, Map.of(), Launcher.NONE);
    int exitCode =
        Crosscheck.execute(host, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Launch.Ended(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
