package dev.crosscheck.benchmark.store;

/** Loading stopped between two steps, as it was asked to. */
public final class OutOfTimeException extends Exception {
  private static final long serialVersionUID = 1L;

  OutOfTimeException() {
    super("Loading stopped at the time limit. The same command goes on from there.");
  }
}
