package dev.crosscheck.application.engine;

import dev.crosscheck.domain.error.CheckException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs tasks on a few threads, and stops them all when one fails or the caller is interrupted. */
final class Workers {
  private static final int SECONDS_TO_STOP = 10;

  private Workers() {}

  static <T> List<T> runAll(List<Callable<T>> tasks, int threads) {
    ExecutorService pool = Executors.newFixedThreadPool(threads, Workers::daemon);
    try {
      CompletionService<T> finished = new ExecutorCompletionService<>(pool);
      List<Future<T>> futures = tasks.stream().map(finished::submit).toList();
      List<T> results = new ArrayList<>();
      while (results.size() < futures.size()) {
        results.add(finished.take().get());
      }
      return results;
    } catch (InterruptedException e) {
      stop(pool);
      throw CheckException.interrupted();
    } catch (ExecutionException e) {
      stop(pool);
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      if (e.getCause() instanceof CheckException || e.getCause() instanceof MemoryBudget.Exceeded) {
        throw (RuntimeException) e.getCause();
      }
      CheckException unexpected =
          CheckException.withoutValues(
              e.getCause() instanceof RuntimeException cause
                  ? cause
                  : new IllegalStateException(e));
      unexpected.addSuppressed(e);
      throw unexpected;
    } finally {
      pool.shutdown();
    }
  }

  // Waits, so that connections are closed before anything opens new ones.
  private static void stop(ExecutorService pool) {
    pool.shutdownNow();
    try {
      var unused = pool.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "crosscheck-task");
    thread.setDaemon(true);
    return thread;
  }
}
