package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import java.math.BigDecimal;

/** A value as the text that a pipeline would hash, mask or store. */
final class PlainText {
  private PlainText() {}

  static String of(Value value, ColumnType type) {
    BigDecimal number = Numbers.exact(value);
    return number != null && type.is(ColumnType.Family.DECIMAL) && type.scale() >= number.scale()
        ? number.setScale(Math.max(0, type.scale())).toPlainString()
        : ValueText.of(value);
  }
}
