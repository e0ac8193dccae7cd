package dev.crosscheck.domain.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.DamagePattern;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnDamageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TIMESTAMP | 2024-01-01 10:00:00>2024-01-01 19:00:00 | CONSTANT_OFFSET
          TIMESTAMP | 2024-01-01 10:00:00>2024-01-01 10:00:07 |
          TIMESTAMP | 1969-12-31 23:59:59.246802>1969-12-31 23:59:59.246 | TRUNCATED
          TIMESTAMP | 2024-01-01 10:00:00.5>2024-01-01 10:00:00;2024-01-02 10:00:00.5>2024-01-02 10:00:00 | TRUNCATED
          TIMESTAMP | 2024-01-01 10:00:00.7>2024-01-01 10:00:01;2024-01-02 10:00:00.2>2024-01-02 10:00:00 | ROUNDED
          TIMESTAMP | 2024-01-01 10:11:12>2024-01-01 | TRUNCATED
          INTEGER   | 1>2;5>6;9>10 | CONSTANT_OFFSET
          INTEGER   | 1>2;5>7;9>3  |
          INTEGER   | 200>-56;255>-1 | WRAPPED
          INTEGER   | 18446744073709551615>-1 | WRAPPED
          INTEGER   | NULL>4;NULL>4;1>2 | DEFAULT_FOR_NULL
          INTEGER   | 1>NULL;1>2 |
          DECIMAL   | 1.239>1.23;7.777>7.77 | TRUNCATED
          DECIMAL   | 1.239>1.24;7.771>7.77 | ROUNDED
          FLOAT     | 1.2345678>1.23457 | ROUNDED
          TEXT      | a>NULL | NULL_IN_TARGET
          TEXT      | abcdef>abc | TRUNCATED
          TEXT      | café>cafÃ©;한글>?? | GARBLED_TEXT
          TEXT      | what>what? |
          TEXT      | long>__debezium_unavailable_value | UNAVAILABLE_PLACEHOLDER
          """)
  void namesThePatternThatMostDifferencesShare(
      Family family, String pairs, DamagePattern expected) {
    ColumnDamage total = new ColumnDamage();
    for (String pair : pairs.split(";", -1)) {
      String[] sides = pair.split(">", -1);
      ColumnDamage ofOneTask = new ColumnDamage();
      ofOneTask.add(ColumnType.of(family), value(sides[0]), value(sides[1]));
      total.addAll(ofOneTask);
    }
    ColumnFinding finding = total.finding("c");
    assertThat(finding.pattern()).isEqualTo(expected);
    assertThat(finding.hint() == null).isEqualTo(expected == null);
  }

  @Test
  void saysHowFarAZoneIsOff() {
    ColumnDamage damage = new ColumnDamage();
    damage.add(
        ColumnType.of(Family.TIMESTAMP), value("2024-01-01 10:00"), value("2024-01-01 04:30"));
    assertThat(damage.finding("c").hint()).startsWith("target is 5 h 30 min earlier");
  }

  private static Value value(String text) {
    return text.equals("NULL") ? Value.NULL : Value.text(text);
  }
}
