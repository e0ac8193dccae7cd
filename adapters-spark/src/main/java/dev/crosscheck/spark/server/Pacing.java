package dev.crosscheck.spark.server;

import dev.crosscheck.domain.error.CheckException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A steady clock and sleep, which tests replace. */
interface Pacing {
  Pacing REAL = new Pacing() {};

  default long nanoTime() {
    return System.nanoTime();
  }

  default void sleep(Duration duration) {
    try {
      TimeUnit.NANOSECONDS.sleep(duration.toNanos());
    } catch (InterruptedException e) {
      throw CheckException.interrupted();
    }
  }
}
