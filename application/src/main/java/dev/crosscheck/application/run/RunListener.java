package dev.crosscheck.application.run;

import dev.crosscheck.application.engine.Progress;

/** Hears what a run does besides reporting. Jobs call it from their own threads. */
public interface RunListener {
  RunListener SILENT = new RunListener() {};

  default Progress started(String jobName) {
    return Progress.SILENT;
  }

  default void ended(String jobName) {}

  /** Something that the user must see, and that no report on the terminal holds. */
  default void warn(String message) {}

  /** The exception behind an error message, for debugging. */
  default void trace(Throwable failure) {}
}
