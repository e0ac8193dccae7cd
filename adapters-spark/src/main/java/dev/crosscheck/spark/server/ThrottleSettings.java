package dev.crosscheck.spark.server;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.error.Problems;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A side's {@code throttle}. A field that arrives as null takes its default.
 *
 * @param maxThreadsRunning how many statements, besides ours, the server may be running
 * @param maxRowsPerSecond over all of the side's connections; null for no limit
 * @param statementTimeout null leaves short statements {@link #timeout}, and the one streaming read
 *     of a table without an index as long as it takes
 */
public record ThrottleSettings(
    Integer maxThreadsRunning,
    Duration maxReplicaLag,
    @Nullable Long maxRowsPerSecond,
    @Nullable Duration statementTimeout)
    implements Serializable {
  private static final int USUAL_THREADS = 25;
  private static final Duration USUAL_LAG = Duration.ofSeconds(60);
  private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(5);

  public static final ThrottleSettings DEFAULTS =
      new ThrottleSettings(USUAL_THREADS, USUAL_LAG, null, null);

  public ThrottleSettings {
    maxThreadsRunning = requireNonNullElse(maxThreadsRunning, USUAL_THREADS);
    maxReplicaLag = requireNonNullElse(maxReplicaLag, USUAL_LAG);
    Problems problems = new Problems();
    if (maxThreadsRunning < 0) {
      problems.add("throttle.maxThreadsRunning is " + maxThreadsRunning + "; give 0 or more");
    }
    if (maxReplicaLag.isNegative()) {
      problems.add("throttle.maxReplicaLag is negative; give a duration such as 60s");
    }
    if (maxRowsPerSecond != null && maxRowsPerSecond < 1) {
      problems.add(
          "throttle.maxRowsPerSecond is " + maxRowsPerSecond + "; give 1 or more, or leave it out");
    }
    if (statementTimeout != null && statementTimeout.toMillis() < 1) {
      problems.add("throttle.statementTimeout must be positive; give a duration such as 30s");
    }
    problems.throwIfAny();
  }

  /** How long a statement that is meant to be short may take. */
  public Duration timeout() {
    return requireNonNullElse(statementTimeout, USUAL_TIMEOUT);
  }
}
