package dev.crosscheck.application.check;

import java.time.Duration;
import java.time.Instant;

/** A clock that moves only while a check waits, and at once. */
final class FakeClock implements Waiting {
  Instant now = Instant.EPOCH;

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public void pause(Duration duration) {
    now = now.plus(duration);
  }
}
