package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.error.CheckException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.iceberg.util.ThreadPools;

/** Reads many small files at once, since on an object store each is mostly waiting. */
final class Parallel {
  private Parallel() {}

  /** The results in the order of the items. */
  static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    if (items.size() < 2) {
      return items.stream().map(work).toList();
    }
    List<Future<R>> futures =
        items.stream()
            .map(item -> ThreadPools.getDeleteWorkerPool().submit(() -> work.apply(item)))
            .toList();
    try {
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (InterruptedException e) {
      throw CheckException.interrupted();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      futures.forEach(future -> future.cancel(true));
    }
  }
}
