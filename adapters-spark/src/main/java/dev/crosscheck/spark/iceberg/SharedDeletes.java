package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.error.CheckException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.apache.iceberg.shaded.com.github.benmanes.caffeine.cache.Cache;
import org.apache.iceberg.shaded.com.github.benmanes.caffeine.cache.Caffeine;
import org.apache.iceberg.shaded.com.github.benmanes.caffeine.cache.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * The deletes that this process has loaded, for all its tasks. They take a share of the heap at
 * most, and past it go to disk. An executor never learns that a check has ended, so they also lapse
 * when unused.
 */
final class SharedDeletes {
  private static final long HEAP_SHARE = Runtime.getRuntime().maxMemory() / 6;
  private static final long NOT_WORTH_A_FILE = 64 << 10;
  private static final AtomicLong heapInUse = new AtomicLong();
  private static final Cache<String, Entry> loaded =
      Caffeine.newBuilder()
          .expireAfterAccess(Duration.ofMinutes(3))
          .scheduler(Scheduler.systemScheduler())
          .executor(Runnable::run)
          .<String, Entry>removalListener(
              (id, entry, cause) -> Objects.requireNonNull(entry).release())
          .build();

  private SharedDeletes() {}

  /** Loads the keys unless another task has, or waits while it does. */
  static DeletedKeys get(String id, long count, UnaryOperator<DeletedKeys> fill) {
    return loaded.get(id, absent -> new Entry()).keys(count, fill);
  }

  static DeletedKeys forOneTask(long count) {
    long share = HEAP_SHARE / Runtime.getRuntime().availableProcessors() / 2;
    return DeletedKeys.bytesFor(count) <= share
        ? DeletedKeys.onHeap(count)
        : DeletedKeys.onDisk(count);
  }

  static void release(Set<String> ids) {
    loaded.invalidateAll(ids);
  }

  static long heapInUse() {
    return heapInUse.get();
  }

  private static final class Entry {
    private final ReentrantLock loading = new ReentrantLock();
    private @Nullable DeletedKeys keys;
    private long reserved;
    private boolean released;

    DeletedKeys keys(long count, UnaryOperator<DeletedKeys> fill) {
      try {
        loading.lockInterruptibly();
      } catch (InterruptedException e) {
        throw CheckException.interrupted();
      }
      try {
        if (keys == null) {
          boolean fits = reserve(DeletedKeys.bytesFor(count));
          keys = fill.apply(fits ? DeletedKeys.onHeap(count) : DeletedKeys.onDisk(count));
        }
        return keys;
      } finally {
        loading.unlock();
      }
    }

    synchronized void release() {
      released = true;
      heapInUse.addAndGet(-reserved);
      reserved = 0;
    }

    private synchronized boolean reserve(long bytes) {
      if (released || reserved > 0) {
        return reserved > 0 || bytes <= NOT_WORTH_A_FILE;
      }
      if (heapInUse.addAndGet(bytes) > HEAP_SHARE && bytes > NOT_WORTH_A_FILE) {
        heapInUse.addAndGet(-bytes);
        return false;
      }
      reserved = bytes;
      return true;
    }
  }
}
