package dev.crosscheck.application.engine;

/** Hears how far a check is. It is called often, and from any thread. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /** A step such as {@code reading} begins; its rows are -1 where unknown or where none is read. */
  default void begin(String step, long expectedRows) {}

  /** The current step begins again, so the rows that it has read no longer count. */
  default void restart() {}

  /** The current step has read this many more rows. */
  default void advance(long rows) {}
}
