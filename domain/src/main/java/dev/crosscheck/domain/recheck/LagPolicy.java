package dev.crosscheck.domain.recheck;

import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.value.Rhythm;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How long a check waits for a copy to catch up, and when it looks again.
 *
 * @param advice for a reader who finds mismatches, where {@code auto} may have waited too little
 */
public record LagPolicy(Duration maxLag, @Nullable String advice) {
  public static final LagPolicy NO_WAIT = new LagPolicy(Duration.ZERO, null);

  /** {@code auto}, for a target that is a database. */
  public static final LagPolicy FOR_DATABASE = new LagPolicy(Duration.ofSeconds(5), null);

  private static final Duration LONGEST_AUTOMATIC_WAIT = Duration.ofMinutes(15);
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
  private static final int RECENT_COMMITS = 10;

  /** {@code auto}, for a target that committed data at these times, oldest first. */
  public static LagPolicy followingCommits(List<Instant> commits) {
    if (commits.size() < 3) {
      return new LagPolicy(
          Duration.ZERO,
          "The target has fewer than three data commits, so the check did not wait for lag. If the"
              + " source is being written, set mode.maxLag.");
    }
    Duration wait = Rhythm.usualGap(commits, RECENT_COMMITS - 1).multipliedBy(2);
    if (wait.compareTo(LONGEST_AUTOMATIC_WAIT) <= 0) {
      return new LagPolicy(wait, null);
    }
    return new LagPolicy(
        LONGEST_AUTOMATIC_WAIT,
        "The target commits about every %d min, but the automatic wait for lag ends after 15 min. Set mode.maxLag to %dm, or recheck after its next commit."
            .formatted(wait.toMinutes() / 2, wait.toMinutes() + 1));
  }

  /**
   * When to look again, counted from the end of the first comparison. Early looks end a healthy
   * check sooner, and the last is at {@code maxLag}.
   *
   * @param costly whether a look means scanning a database again, which is then done only once
   */
  public List<Duration> looks(boolean costly) {
    if (maxLag.isZero()) {
      return List.of();
    }
    Stream<Duration> early =
        Stream.of(64L, 16L, 4L, 2L)
            .map(maxLag::dividedBy)
            .filter(time -> !costly && time.compareTo(SHORTEST_PAUSE) >= 0);
    return Stream.concat(early, Stream.of(maxLag)).toList();
  }

  /** Why so many keys were in flight that too little was proved; null if they were few enough. */
  public static @Nullable String inconclusive(Counts counts, @Nullable Long maxInFlight) {
    long allowed = maxInFlight != null ? maxInFlight : Math.max(100, counts.total() / 1000);
    if (counts.inFlight() <= allowed || counts.mismatches() > 0) {
      return null;
    }
    return String.format(
        Locale.ROOT,
        "%,d keys were still in flight, more than the %,d of mode.maxInFlight, so too little was"
            + " proved. Raise mode.maxLag or mode.maxInFlight, or check at a quieter time",
        counts.inFlight(),
        allowed);
  }
}
