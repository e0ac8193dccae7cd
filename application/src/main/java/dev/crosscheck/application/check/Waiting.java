package dev.crosscheck.application.check;

import dev.crosscheck.domain.error.CheckException;
import java.time.Duration;
import java.time.Instant;

/** Tells the time and lets it pass. A run's scheduler gives the turn to other jobs meanwhile. */
public interface Waiting {
  Waiting REAL_TIME = new Waiting() {};

  default Instant now() {
    return Instant.now();
  }

  /** Returns once the time has passed. */
  default void pause(Duration duration) {
    try {
      Thread.sleep(duration.toMillis());
    } catch (InterruptedException e) {
      throw CheckException.interrupted();
    }
  }
}
