package dev.crosscheck.bootstrap.process;

import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.domain.result.Verdict;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;

/**
 * Lets a run end in good order on SIGTERM. A shutdown hook would race with Spark's and Hadoop's,
 * which close the file systems that results are written to.
 */
public final class Signals {
  private static final Duration PATIENCE = Duration.ofSeconds(25);

  private Signals() {}

  /** Runs the action on a signal, and ends the process if it has not ended soon after. */
  public static void onStop(Host host, Runnable action) {
    if (host.launcher().statusFile() == null && !host.isSubmitted()) {
      return; // Some other program owns this process.
    }
    Runnable handler =
        () -> {
          host.terminal().warn("stopping on a signal");
          action.run();
          Waiting.REAL_TIME.pause(PATIENCE);
          Runtime.getRuntime().halt(Verdict.ERROR.exitCode());
        };
    for (String name : List.of("TERM", "INT", "HUP")) {
      try {
        handle(name, handler);
      } catch (ReflectiveOperationException e) {
        // The signal then ends the JVM at once, and results stay marked as unfinished.
      }
    }
  }

  /** By reflection, because the compiler's warning about sun.misc.Signal cannot be suppressed. */
  private static void handle(String name, Runnable action) throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handler = Class.forName("sun.misc.SignalHandler");
    Object proxy =
        Proxy.newProxyInstance(
            Signals.class.getClassLoader(),
            new Class<?>[] {handler},
            (self, method, arguments) -> {
              action.run();
              return null;
            });
    signal
        .getMethod("handle", signal, handler)
        .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
  }
}
