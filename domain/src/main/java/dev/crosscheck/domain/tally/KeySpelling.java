package dev.crosscheck.domain.tally;

import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.encoding.ValueDecoder;
import dev.crosscheck.domain.encoding.ValueEncoder;
import dev.crosscheck.domain.equality.Conversion;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.domain.value.ValueTypes;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * How the {@code differences} files hold a key's value. One that its text alone would not bring
 * back, such as a document, is followed by its encoding, so that a recheck cannot miss it.
 */
public final class KeySpelling {
  private static final String MARK = " #key:";

  private KeySpelling() {}

  public static Value write(ColumnType common, Value keyForm) {
    boolean plain =
        common.is(Family.ANY)
            ? keyForm == Value.NULL
                || ValueTypes.of(keyForm)
                    .is(Family.INTEGER, Family.DECIMAL, Family.OBJECT_ID, Family.UUID)
            : ValueTypes.holds(common, keyForm)
                && !common.is(Family.ARRAY, Family.STRUCT)
                && readsBack(common, keyForm);
    if (plain || keyForm instanceof Value.Text) {
      return keyForm;
    }
    ByteWriter encoded = new ByteWriter();
    ValueEncoder.write(keyForm, encoded);
    return Value.text(ValueText.of(keyForm) + MARK + HexFormat.of().formatHex(encoded.toBytes()));
  }

  /** The key form that a cell encodes; null if it is only what it spells. */
  public static @Nullable Value read(Value cell) {
    String text = cell instanceof Value.Text spelled ? spelled.string() : "";
    int mark = text.lastIndexOf(MARK);
    if (mark < 0) {
      return null;
    }
    try {
      byte[] encoded = HexFormat.of().parseHex(text.substring(mark + MARK.length()));
      return ValueDecoder.read(new ByteReader(encoded, 0));
    } catch (IllegalArgumentException | IndexOutOfBoundsException onlyLooksLikeIt) {
      return null;
    }
  }

  // An integer can stand for a time that is too large to be written as one.
  private static boolean readsBack(ColumnType common, Value keyForm) {
    return keyForm == Value.NULL
        || !common.is(Family.DATE, Family.TIMESTAMP, Family.TIME, Family.INTERVAL)
        || Conversion.toward(common, Value.text(ValueText.of(keyForm))).equals(keyForm);
  }
}
