package dev.crosscheck.spark.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThrottleTest {
  private final FakePacing clock = new FakePacing();

  private static final class FakePacing implements Pacing {
    private Duration now = Duration.ZERO;

    @Override
    public long nanoTime() {
      return now.toNanos();
    }

    @Override
    public void sleep(Duration duration) {
      now = now.plus(duration);
    }
  }

  private Throttle throttle(Long rowsPerSecond, int connections) {
    return new Throttle(
        "t", new ThrottleSettings(null, null, rowsPerSecond, null), connections, 100, clock);
  }

  /** Runs a statement on a server of that speed, and gives its rows. */
  private int run(Throttle throttle, long serverRowsPerSecond) {
    throttle.beforeStatement(() -> ServerLoad.IDLE);
    int rows = throttle.statementRows();
    clock.sleep(Duration.ofSeconds(rows).dividedBy(serverRowsPerSecond));
    throttle.afterStatement(rows);
    return rows;
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 50_000, 1_000_000})
  void sizesStatementsTowardHalfASecond(int serverRowsPerSecond) {
    Throttle throttle = throttle(null, 1);
    IntStream.range(0, 4).forEach(i -> run(throttle, serverRowsPerSecond));
    assertThat(throttle.statementRows()).isEqualTo(serverRowsPerSecond / 2);
    assertThat(throttle.statistics().paused()).isZero();
  }

  @Test
  void connectionsShareTheRateOfRows() {
    Throttle throttle = throttle(1000L, 4);
    int rows = IntStream.range(0, 20).map(i -> run(throttle, 1_000_000)).sum();
    throttle.beforeStatement(() -> ServerLoad.IDLE);
    assertThat(clock.now).isEqualTo(Duration.ofSeconds(rows).dividedBy(250));
  }

  @Test
  void pausesUntilLoadAndLagAreBothWithinTheirLimits() {
    Iterator<ServerLoad> loads =
        List.of(
                new ServerLoad(26, Duration.ZERO, Set.of()),
                new ServerLoad(0, Duration.ofSeconds(61), Set.of()),
                new ServerLoad(25, Duration.ofSeconds(60), Set.of("a note")))
            .iterator();
    Throttle throttle = throttle(null, 1);
    throttle.beforeStatement(loads::next);
    assertThat(throttle.statistics().paused()).isEqualTo(Duration.ofSeconds(1));
    assertThat(throttle.statistics().notes()).containsExactly("a note");
  }

  @Test
  void givesUpOnAServerThatNeverRecovers() {
    assertThatThrownBy(
            () ->
                throttle(null, 1)
                    .beforeStatement(() -> new ServerLoad(99, Duration.ZERO, Set.of())))
        .hasMessageContaining("throttle.maxThreadsRunning");
    assertThat(clock.now).isEqualTo(Duration.ofHours(1));
  }

  @Test
  void retriesAreBoundedButBeginAgainAfterASuccess() {
    Retries retries = new Retries(clock);
    assertThat(Stream.generate(retries::awaitNextAttempt).limit(100).takeWhile(again -> again))
        .hasSize(7);
    retries.succeeded();
    assertThat(retries.awaitNextAttempt()).isTrue();
  }

  @Test
  void refusesSettingsThatCouldNeverBeMet() {
    assertThatThrownBy(() -> new ThrottleSettings(-1, Duration.ofSeconds(-1), 0L, Duration.ZERO))
        .hasMessageContainingAll(
            "maxThreadsRunning", "maxReplicaLag", "maxRowsPerSecond", "statementTimeout");
  }
}
