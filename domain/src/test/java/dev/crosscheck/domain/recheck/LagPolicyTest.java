package dev.crosscheck.domain.recheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.domain.result.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LagPolicyTest {
  @Test
  void autoIsTwiceTheUsualGapWhateverAnIdleNightWas() {
    assertThat(following(0, 10, 20, 30_000, 30_010, 30_020).maxLag()).hasSeconds(20);
  }

  @Test
  void autoDoesNotWaitWithoutHistoryAndSaysSo() {
    assertThat(following(0, 60).maxLag()).isZero();
    assertThat(following(0, 60).advice()).contains("maxLag");
  }

  @Test
  void autoIsCappedAndSaysSo() {
    assertThat(following(0, 3600, 7200).maxLag()).hasMinutes(15);
    assertThat(following(0, 3600, 7200).advice()).contains("every 60 min", "121m");
  }

  @Test
  void looksAFewTimesAndOnlyOnceIfALookIsAScan() {
    LagPolicy policy = new LagPolicy(Duration.ofSeconds(32), null);
    assertThat(policy.looks(false).stream().map(Duration::toSeconds))
        .containsExactly(2L, 8L, 16L, 32L);
    assertThat(policy.looks(true)).containsExactly(Duration.ofSeconds(32));
  }

  @Test
  void tooManyKeysInFlightProveTooLittle() {
    assertThat(LagPolicy.inconclusive(new Counts(5, 0, 0, 0, 0, 100), null)).isNull();
    assertThat(LagPolicy.inconclusive(new Counts(5, 0, 0, 0, 0, 101), null)).contains("101 keys");
    assertThat(LagPolicy.inconclusive(new Counts(999_000, 0, 0, 0, 0, 1000), null)).isNull();
    assertThat(LagPolicy.inconclusive(new Counts(5, 0, 0, 0, 0, 1), 0L)).isNotNull();
    assertThat(LagPolicy.inconclusive(new Counts(5, 1, 0, 0, 0, 500), null)).isNull();
  }

  private static LagPolicy following(long... seconds) {
    return LagPolicy.followingCommits(
        LongStream.of(seconds).mapToObj(Instant::ofEpochSecond).toList());
  }
}
