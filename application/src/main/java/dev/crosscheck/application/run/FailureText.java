package dev.crosscheck.application.run;

import dev.crosscheck.domain.error.CheckException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns whatever was thrown into a message for the user. */
public final class FailureText {
  private static final int DEEPEST_CAUSE = 30;

  private FailureText() {}

  public static String describe(Throwable failure) {
    if (isOutOfMemory(failure)) {
      return "Out of memory in a heap of "
          + Runtime.getRuntime().maxMemory() / (1 << 20)
          + " MiB; raise spark.driver.memory in mode.sparkConfig, or lower --parallel."
          + " If a column holds values past the limit of 64 MiB, put it in excludedColumns";
    }
    Throwable root = failure;
    for (Throwable cause : causes(failure)) {
      if (cause instanceof CheckException) {
        return String.valueOf(cause.getMessage());
      }
      root = cause;
    }
    if (root instanceof ClassNotFoundException || root instanceof NoClassDefFoundError) {
      return "A class is missing ("
          + root.getMessage()
          + "); put its jar in the folder CROSSCHECK_JARS, or give it to spark-submit with --jars";
    }
    // A library's message may quote a row, so only the place is named.
    StackTraceElement[] frames = root.getStackTrace();
    return "Unexpected "
        + root.getClass().getName()
        + (frames.length == 0 ? "" : " at " + frames[0])
        + "; run again with CROSSCHECK_DEBUG=1 for the details, which may show a table's values";
  }

  static boolean isOutOfMemory(Throwable failure) {
    return causes(failure).stream().anyMatch(OutOfMemoryError.class::isInstance);
  }

  private static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(DEEPEST_CAUSE)
        .toList();
  }
}
