package dev.crosscheck.domain.translate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.equality.Conversion;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.job.TranslatorSetting.Hash;
import dev.crosscheck.domain.job.TranslatorSetting.Mask;
import dev.crosscheck.domain.job.TranslatorSetting.Timezone;
import dev.crosscheck.domain.job.TranslatorSetting.TruncateTime;
import dev.crosscheck.domain.job.TranslatorSetting.ZeroDate;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.domain.value.ValueTypes;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranslatorsTest {
  @Test
  void hashPutsTheSaltFirstAndKeepsNull() {
    Hash salted = new Hash("MD5", new Secret("a"));
    assertThat(apply(salted, Family.TEXT, "bc")).isEqualTo("900150983cd24fb0d6963f7d28e17f72");
    assertThat(translator(salted).apply(Value.NULL, ValueTypes.ANY)).isEqualTo(Value.NULL);
    assertThatThrownBy(() -> apply(new Hash("ROT13", Secret.NONE), Family.TEXT, "x"))
        .hasMessageContaining("SHA-256");
  }

  @Test
  void maskCountsCharactersNotBytes() {
    assertThat(apply(new Mask(1, 1, "#"), Family.TEXT, "😀한글ab")).isEqualTo("😀###b");
  }

  @Test
  void textTranslatorsIgnoreTheLocale() {
    assertThat(apply(new TranslatorSetting.Lowercase(), Family.TEXT, "TITLE")).isEqualTo("title");
    assertThat(apply(new TranslatorSetting.Trim(), Family.TEXT, " a b ")).isEqualTo("a b");
    assertThatThrownBy(() -> apply(new TranslatorSetting.Trim(), Family.INTEGER, "1"))
        .hasMessageContaining("takes text");
  }

  @Test
  void timeTranslators() {
    assertThat(
            apply(
                new Timezone(ZoneId.of("America/New_York")), Family.TIMESTAMP, "2024-07-01 12:00"))
        .isEqualTo("2024-07-01T16:00:00");
    assertThat(
            apply(
                new TruncateTime(TruncateTime.Unit.MILLIS),
                Family.TIMESTAMP,
                "1969-12-31 23:59:59.9999"))
        .isEqualTo("1969-12-31T23:59:59.999");
    assertThat(apply(new TruncateTime(TruncateTime.Unit.SECONDS), Family.TIME, "-01:00:00.9"))
        .isEqualTo("-01:00:00");
    assertThat(apply(new ZeroDate(ZeroDate.As.EPOCH), Family.DATE, "2020-00-15"))
        .isEqualTo("1970-01-01");
    assertThat(apply(new ZeroDate(ZeroDate.As.NULL), Family.DATE, "0000-00-00")).isEqualTo("NULL");
    assertThat(apply(new ZeroDate(ZeroDate.As.NULL), Family.DATE, "2021-02-30"))
        .isEqualTo("2021-02-30");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          `a b` INT                       | 007        | 7
          `a b` INT                       | 1.5        | unconverted(1.5)
          `a b` INT                       | 2147483648 | unconverted(2147483648)
          `a b` tinyint not null          | -128       | -128
          x STRING, `a b` DECIMAL(4, 2)   | 99.990     | 99.99
          `a b` DECIMAL(4,2)              | 100        | unconverted(100)
          `a b` DATE                      | 2024-03-01 10:00 | unconverted(2024-03-01 10:00)
          `a b` BOOLEAN                   | TRUE       | true
          """)
  void customSchemaConvertsExactlyOrNotAtAll(String ddl, String text, String expected) {
    Value cast =
        CustomSchema.parse(ddl).get("a b").apply(Value.text(text), ColumnType.of(Family.TEXT));
    assertThat(ValueText.of(cast)).isEqualTo(expected);
  }

  @Test
  void customSchemaNamesWhatItCannotRead() {
    assertThatThrownBy(() -> CustomSchema.parse("a INT, b")).hasMessageContaining("'b'");
    assertThatThrownBy(() -> CustomSchema.parse("a WHOLE")).hasMessageContaining("'WHOLE'");
  }

  private static String apply(TranslatorSetting.Step step, Family family, String text) {
    ColumnType type = ColumnType.of(family);
    Translator translator = translator(step);
    Value result = translator.apply(Conversion.toward(type, Value.text(text)), type);
    assertThat(ValueTypes.holds(translator.resultType(type), result)).isTrue();
    return ValueText.of(result);
  }

  private static Translator translator(TranslatorSetting.Step step) {
    return Translators.of(step, Column.of("c", Family.ANY), null);
  }
}
