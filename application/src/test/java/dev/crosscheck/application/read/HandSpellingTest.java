package dev.crosscheck.application.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandSpellingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INTEGER|1,234|1234",
        "INTEGER|1\u00a0234\u202f567|1234567",
        "INTEGER|\u2212１２|-12",
        "INTEGER|12,0|12.0",
        "DECIMAL|1,234.5|1234.5",
        "DECIMAL|-1.234.567,50|-1234567.50",
        "DECIMAL|1 234,5|1234.5",
        "DECIMAL|0,125|0.125",
        "DECIMAL|1.234|1.234",
        "DATE|2024/3/1|2024-03-01",
        "DATE|1.3.2024|2024-03-01",
        "DATE|1 Mar 2024|2024-03-01",
        "TIMESTAMP|01.03.2024 02:00|2024-03-01 02:00"
      })
  void respellsWhatCanMeanOnlyOneThing(Family family, String cell, String plain) {
    assertThat(HandSpelling.read(Value.text(cell), ColumnType.of(family)))
        .isEqualTo(Value.text(plain));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INTEGER|12.000",
        "INTEGER|1.2E+11",
        "DECIMAL|1,234",
        "DECIMAL|1,234,567",
        "DATE|01/03/2024",
        "TEXT|１,５"
      })
  void guessesAtNothingElse(Family family, String cell) {
    assertThat(HandSpelling.read(Value.text(cell), ColumnType.of(family)))
        .isIn(null, Value.text(cell));
  }
}
