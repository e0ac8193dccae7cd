package dev.crosscheck.domain.value;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** How often something happens. */
public final class Rhythm {
  private Rhythm() {}

  /**
   * The median of the last so many gaps, since an idle night or a burst says nothing of a habit.
   * Takes at least two times, oldest first.
   */
  public static Duration usualGap(List<Instant> times, int recentGaps) {
    List<Duration> gaps =
        IntStream.range(Math.max(1, times.size() - recentGaps), times.size())
            .mapToObj(i -> Duration.between(times.get(i - 1), times.get(i)).abs())
            .sorted()
            .toList();
    return gaps.get(gaps.size() / 2);
  }
}
