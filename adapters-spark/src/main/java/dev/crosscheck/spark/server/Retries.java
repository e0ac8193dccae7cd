package dev.crosscheck.spark.server;

import java.time.Duration;

/** Bounds the attempts at one statement. Together its waits outlast a server's quick restart. */
public final class Retries {
  private static final int MOST_RETRIES = 7;
  private static final Duration FIRST_WAIT = Duration.ofMillis(125);

  private final Pacing pacing;
  private int failures;

  public Retries() {
    this(Pacing.REAL);
  }

  Retries(Pacing pacing) {
    this.pacing = pacing;
  }

  /** After a failure, waits and returns true; or returns false if there were too many in a row. */
  public boolean awaitNextAttempt() {
    if (failures >= MOST_RETRIES) {
      return false;
    }
    pacing.sleep(FIRST_WAIT.multipliedBy(1L << failures++));
    return true;
  }

  /** Forgets the failures so far, once a statement has run to its end. */
  public void succeeded() {
    failures = 0;
  }
}
