package dev.crosscheck.bootstrap.jobfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.error.CheckException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  private static final Instant NOW = Instant.parse("2024-03-02T00:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "0,PT0S",
    "500ms,PT0.5S",
    "90s,PT90S",
    "15 MIN,PT15M",
    "1h 30m,PT90M",
    "1.5h,PT90M",
    "7d,P7D",
    "PT2M,PT2M"
  })
  void readsDurations(String text, Duration expected) {
    assertThat(Times.duration(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"30", "-5s", "PT-5S", "5 months", "1,5h", "s", "5s later", "999999999w"})
  void refusesWhatIsNoDuration(String text) {
    assertThatThrownBy(() -> Times.duration(text))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "24h",
        "2024-03-01",
        "2024/3/1",
        "1 Mar 2024",
        "01.03.2024",
        "March 1, 2024 00:00",
        "2024-03-01 0:00",
        "2024-03-01T00:00:00.000Z",
        "2024-03-01 09:00:00+09:00",
        "2024-03-01 00:00 UTC"
      })
  void readsSinceInUtc(String text) {
    assertThat(Times.since(text, NOW)).isEqualTo("2024-03-01T00:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"01/03/2024", "2024-02-30", "20240301", "March 2024", "2024-03-01 09:00 KST"})
  void guessesNoDate(String text) {
    assertThatThrownBy(() -> Times.since(text, NOW)).hasMessageContaining("year first");
  }
}
