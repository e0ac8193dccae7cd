package dev.crosscheck.domain.job;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A job's {@code mode}.
 *
 * @param maxLag null for {@code auto}
 * @param maxInFlight null for 100 keys or 0.1%, whichever is more
 */
public record Mode(
    Scope scope,
    @Nullable Duration maxLag,
    @Nullable Long maxInFlight,
    @Nullable Duration timeout) {
  public static final Mode DEFAULTS = new Mode(new Scope.AllRows(), null, null, null);
}
