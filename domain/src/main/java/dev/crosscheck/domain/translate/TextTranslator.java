package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import java.util.Locale;

/** The translators that take text and have no settings. */
enum TextTranslator implements Translator {
  JSON,
  TRIM,
  LOWERCASE;

  @Override
  public ColumnType resultType(ColumnType input) {
    if (this == JSON && input.is(Family.JSON, Family.STRUCT, Family.ARRAY)) {
      return input;
    } else if (!input.is(Family.TEXT, Family.PADDED_TEXT, Family.ANY)) {
      throw new CheckException(
          "it takes text, not " + input.name() + "; remove it, or convert the column first");
    }
    return this == JSON && !input.is(Family.ANY) ? ColumnType.of(Family.JSON) : input;
  }

  @Override
  public Value apply(Value value, ColumnType input) {
    if (!(value instanceof Value.Text text)) {
      return value;
    }
    return switch (this) {
      case JSON -> new Value.Json(text.bytes());
      case TRIM -> Value.text(text.string().strip());
      case LOWERCASE -> Value.text(text.string().toLowerCase(Locale.ROOT));
    };
  }
}
