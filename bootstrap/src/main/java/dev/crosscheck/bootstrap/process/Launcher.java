package dev.crosscheck.bootstrap.process;

import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The script {@code bin/crosscheck}, where it started this process. It takes the exit code from a
 * status file, since a JVM that fails by itself exits with 1 too.
 *
 * @param lib the folder of the product's jars
 * @param heapMib the heap that this JVM was given
 */
public record Launcher(
    @Nullable Path lib, @Nullable Path statusFile, long processId, long heapMib) {
  public static final Launcher NONE = new Launcher(null, null, 0, 0);

  private static final Duration WATCH_INTERVAL = Duration.ofMillis(200);

  static Launcher ofThisProcess() {
    String lib = System.getProperty("crosscheck.lib");
    if (lib == null) {
      return NONE;
    }
    return new Launcher(
        Path.of(lib),
        Path.of(System.getProperty("crosscheck.status")),
        Long.getLong("crosscheck.launcher", 0),
        Long.getLong("crosscheck.heap", 0));
  }

  public void reportExit(int exitCode) {
    report("exit " + exitCode);
  }

  /** Asks to be started again, unless the heap is that size; if so, this process must just end. */
  public boolean restartsFor(long wantedHeapMib) {
    if (statusFile == null || wantedHeapMib == heapMib) {
      return false;
    }
    report("heap " + wantedHeapMib);
    return true;
  }

  /** The script reads only the first line. */
  private void report(String line) {
    try {
      if (statusFile != null) {
        Files.writeString(
            statusFile, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      }
    } catch (IOException e) {
      throw new CheckException(
          "Cannot write " + statusFile + "; set TMPDIR to a folder with room", e);
    }
  }

  /** The script cannot pass SIGKILL on, and an orphan would keep reading the databases. */
  public void endWithIt() {
    if (statusFile != null) {
      Thread watcher = new Thread(this::watch, "crosscheck-launcher-watch");
      watcher.setDaemon(true);
      watcher.start();
    }
  }

  private void watch() {
    do {
      try {
        Waiting.REAL_TIME.pause(WATCH_INTERVAL);
        if (isOrphan()) {
          ProcessHandle.current().children().forEach(ProcessHandle::destroy);
          // Not a halt: a shutdown hook cancels the statements that are running.
          System.exit(Verdict.ERROR.exitCode());
        }
      } catch (OutOfMemoryError e) {
        // A job filled the heap for a moment; it reports that itself.
      }
    } while (!Thread.currentThread().isInterrupted());
  }

  /** Looks past the parent, since {@code java} may itself be a wrapper script. */
  private boolean isOrphan() {
    Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
    while (ancestor.isPresent() && ancestor.get().pid() != processId) {
      ancestor = ancestor.get().parent();
    }
    return ancestor.isEmpty()
        && ProcessHandle.of(processId).flatMap(script -> script.info().command()).isEmpty();
  }
}
