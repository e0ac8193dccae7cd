package dev.crosscheck.domain.error;

/**
 * A check cannot be done. The message is for the user: it names the cause and the way out, and
 * quotes no secret and no table's values.
 */
public class CheckException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CheckException(String message) {
    super(message);
  }

  /** The cause is for debugging; users see only the message. */
  public CheckException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A failure in reading rows, without the messages of others' code, which may quote a value. */
  public static CheckException withoutValues(RuntimeException failure) {
    if (failure instanceof CheckException) {
      return new CheckException(String.valueOf(failure.getMessage()));
    }
    StackTraceElement[] stack = failure.getStackTrace();
    return new CheckException(
        "Comparing the rows failed with "
            + failure.getClass().getName()
            + (stack.length == 0 ? "" : " at " + stack[0])
            + "; please report it, with the columns' types");
  }

  /** Ends work whose thread was interrupted, as by a timeout or a signal. */
  public static CheckException interrupted() {
    Thread.currentThread().interrupt();
    return new CheckException("The check was stopped before it finished; run it again");
  }
}
