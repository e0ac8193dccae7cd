package dev.crosscheck.application.engine;

import org.jspecify.annotations.Nullable;

/** A task's blocks, one at a time. */
public interface BlockCursor extends AutoCloseable {
  /** Null after the last. */
  byte @Nullable [] next();

  @Override
  void close();
}
