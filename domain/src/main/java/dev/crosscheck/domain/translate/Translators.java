package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import java.util.List;

/** Makes the translator that a job's setting asks for. */
public final class Translators {
  private Translators() {}

  public static Translator of(TranslatorSetting.Step step, Column column, SqlCompiler compiler) {
    if (step instanceof TranslatorSetting.Hash hash) {
      return new HashTranslator(hash.algorithm(), hash.salt());
    } else if (step instanceof TranslatorSetting.Mask mask) {
      return new MaskTranslator(mask.keepFirst(), mask.keepLast(), mask.with());
    } else if (step instanceof TranslatorSetting.Timezone timezone) {
      return new TimeTranslator.InZone(timezone.zone());
    } else if (step instanceof TranslatorSetting.TruncateTime truncate) {
      boolean seconds = truncate.unit() == TranslatorSetting.TruncateTime.Unit.SECONDS;
      return new TimeTranslator.Truncate(seconds ? 1_000_000_000 : 1_000_000);
    } else if (step instanceof TranslatorSetting.ZeroDate zeroDate) {
      return new TimeTranslator.ZeroDate(zeroDate.as() == TranslatorSetting.ZeroDate.As.EPOCH);
    } else if (step instanceof TranslatorSetting.Sql sql) {
      return new SqlTranslator(compiler.compile(sql.expression(), List.of(column)));
    } else if (step instanceof TranslatorSetting.Trim) {
      return TextTranslator.TRIM;
    }
    return step instanceof TranslatorSetting.Lowercase
        ? TextTranslator.LOWERCASE
        : TextTranslator.JSON;
  }

  /** Whether a translator that names no columns applies to one of this type. */
  public static boolean appliesUnnamed(TranslatorSetting.Step step, ColumnType type) {
    return step instanceof TranslatorSetting.ZeroDate
        ? type.is(Family.DATE, Family.TIMESTAMP)
        : step instanceof TranslatorSetting.Json && type.is(Family.JSON);
  }
}
