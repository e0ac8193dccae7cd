package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueTypes;

/** Replaces all but the first and last few characters. */
record MaskTranslator(int keepFirst, int keepLast, String with) implements Concealer {

  @Override
  public ColumnType resultType(ColumnType input) {
    if (keepFirst < 0 || keepLast < 0 || with.codePointCount(0, with.length()) != 1) {
      throw new CheckException(
          "a mask needs one character in 'with', and a keepFirst and keepLast of 0 or more");
    }
    return ColumnType.of(ColumnType.Family.TEXT);
  }

  @Override
  public Value apply(Value value, ColumnType input) {
    if (value == Value.NULL) {
      return value;
    }
    int[] characters = PlainText.of(value, input).codePoints().toArray();
    for (int i = keepFirst; i < characters.length - keepLast; i++) {
      characters[i] = with.codePointAt(0);
    }
    return Value.text(new String(characters, 0, characters.length));
  }

  @Override
  public Value conceal(Value value) {
    return apply(value, ValueTypes.ANY);
  }
}
