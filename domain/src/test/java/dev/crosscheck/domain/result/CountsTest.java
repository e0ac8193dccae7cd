package dev.crosscheck.domain.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0, 0, 100.00",
    "2, 1, 0, 66.67",
    "1, 7, 0, 12.50",
    "1, 0, 9, 100.00",
    "1, 1, 98, 50.00",
    "499999999, 1, 0, 99.99",
    "0, 3, 0, 0.00"
  })
  void accuracy(long matched, long different, long inFlight, BigDecimal expected) {
    assertThat(new Counts(matched, different, 0, 0, 0, inFlight).accuracy()).isEqualTo(expected);
  }
}
