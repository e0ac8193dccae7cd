package dev.crosscheck.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A real server on a free loopback port. It ends with this JVM, if not before. */
public abstract class ServerProcess implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  // Standard input closes even when this JVM is killed outright, and the server must go with it.
  private static final String STOP_WITH_PARENT =
      "exec 3<&0; (read -r -u 3; kill -s \"$0\" $$ 2>/dev/null) & exec \"$@\"";

  private final Path folder;
  private final boolean temporary;
  private final int port = freePort();
  private @Nullable Process process;

  /** Works in a new folder, which is deleted on close. */
  protected ServerProcess(String name) {
    this(temporaryFolder(name), true);
  }

  protected ServerProcess(Path folder, boolean temporary) {
    this.folder = folder.toAbsolutePath();
    this.temporary = temporary;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Runs the server in the foreground, on {@link #port}, with its files in {@link #folder}. */
  protected abstract List<String> command();

  /** Throws until the server answers. */
  protected abstract void probe() throws Exception;

  /** The signal that shuts the server down without waiting for its clients. */
  protected String stopSignal() {
    return "TERM";
  }

  /** The signal that ends a server whose files are about to be deleted. */
  protected String discardSignal() {
    return "KILL";
  }

  public final int port() {
    return port;
  }

  public final Path folder() {
    return folder;
  }

  public final synchronized ProcessHandle process() {
    if (process == null) {
      throw new IllegalStateException("The server is not running");
    }
    return process.toHandle();
  }

  /** Starts the server and waits until it answers. A failure shows its log. */
  public final synchronized void launch() {
    List<String> command = new ArrayList<>(List.of("bash", "-c", STOP_WITH_PARENT, stopSignal()));
    command.addAll(command());
    Path log = folder.resolve("server.log");
    try {
      Process started =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      process = started;
      awaitAnswer(started, log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void awaitAnswer(Process started, Path log) throws IOException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      try {
        probe();
        return;
      } catch (Exception e) {
        if (!started.isAlive() || Instant.now().isAfter(deadline)) {
          String output = new String(Files.readAllBytes(log), UTF_8);
          throw new IllegalStateException(command().get(0) + " did not start:\n" + output, e);
        }
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
  }

  /** Shuts the server down, and keeps its files and its port for {@link #launch}. */
  public final synchronized void stop() {
    end(stopSignal());
  }

  public final void restart() {
    stop();
    launch();
  }

  @Override
  public final synchronized void close() {
    end(temporary ? discardSignal() : stopSignal());
    if (temporary) {
      Tools.run(List.of("rm", "-rf", folder.toString()));
    }
  }

  private void end(String signal) {
    Process running = process;
    process = null;
    if (running != null && running.isAlive()) {
      Tools.run(List.of("bash", "-c", "kill -s $0 $1 || true", signal, "" + running.pid()));
      running.onExit().completeOnTimeout(running, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
      running.destroyForcibly();
    }
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  protected static Path temporaryFolder(String name) {
    try {
      return Files.createTempDirectory("crosscheck-" + name + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
