package dev.crosscheck.spark.engine;

import dev.crosscheck.application.engine.BlockCursor;
import dev.crosscheck.domain.error.CheckException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** A task's blocks as the iterator that Spark pulls on. */
final class TaskBlocks implements Iterator<byte[]> {
  private final BlockCursor cursor;
  private byte @Nullable [] ahead;

  private TaskBlocks(BlockCursor cursor) {
    this.cursor = cursor;
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> cursor.close());
  }

  static Iterator<byte[]> of(Supplier<BlockCursor> opener) {
    return new TaskBlocks(discreetly(opener));
  }

  @Override
  public boolean hasNext() {
    if (ahead == null) {
      ahead = discreetly(() -> Optional.ofNullable(cursor.next())).orElse(null);
    }
    return ahead != null;
  }

  @Override
  public byte[] next() {
    byte[] block = hasNext() ? ahead : null;
    if (block == null) {
      throw new NoSuchElementException();
    }
    ahead = null;
    return block;
  }

  // Spark logs a failure with all its causes and shows it in its UI, and they may quote a value.
  private static <T> T discreetly(Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException e) {
      throw CheckException.withoutValues(e);
    }
  }
}
