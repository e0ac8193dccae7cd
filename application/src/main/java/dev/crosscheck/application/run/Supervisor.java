package dev.crosscheck.application.run;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.Findings;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs each check on a thread that can be interrupted, by its timeout or by the run's end, while
 * the job's own thread stays free to report that.
 */
final class Supervisor {
  static final String STOPPED =
      "The run was stopped by a signal before this job finished; run it again";

  /** How long an interrupted check gets to cancel its statements before it is left behind. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Map<Thread, CompletableFuture<Findings>> running = new ConcurrentHashMap<>();
  private volatile boolean stopped;

  Findings run(Supplier<Findings> check, @Nullable Duration timeout)
      throws ExecutionException, InterruptedException {
    CompletableFuture<Findings> findings = new CompletableFuture<>();
    Thread thread = new Thread(() -> complete(findings, check), "crosscheck-check");
    thread.setDaemon(true);
    running.put(thread, findings);
    try {
      if (stopped) {
        throw new CheckException(STOPPED);
      }
      thread.start();
      return timeout == null
          ? findings.get()
          : findings.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new CheckException(
          "The check did not finish within mode.timeout; raise that, or check less with another"
              + " scanType",
          e);
    } finally {
      running.remove(thread);
      thread.interrupt();
      thread.join(GRACE.toMillis());
    }
  }

  private static void complete(CompletableFuture<Findings> findings, Supplier<Findings> check) {
    try {
      findings.complete(check.get());
    } catch (RuntimeException | Error e) {
      findings.completeExceptionally(e);
    }
  }

  void stop() {
    stopped = true;
    running
        .values()
        .forEach(findings -> findings.completeExceptionally(new CheckException(STOPPED)));
  }

  boolean isStopped() {
    return stopped;
  }
}
