package dev.crosscheck.application.read;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.TypedDate;
import dev.crosscheck.domain.value.Value;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a key as people and spreadsheets write it into a CSV file. */
final class HandSpelling {
  private static final Pattern GROUPED_INTEGER =
      Pattern.compile("-?\\d{1,3}(?:([,.' ])\\d{3})(?:\\1\\d{3})*");
  private static final Pattern SEPARATED_FRACTION =
      Pattern.compile("(-?\\d+|-?\\d{1,3}([,.' ])\\d{3}(?:\\2\\d{3})*)(?!\\2)[,.](\\d+)");
  private static final Pattern HEX = Pattern.compile("(?:0x|\\\\x)?((?:\\p{XDigit}{2})*+)");

  private HandSpelling() {}

  /** The cell in a form that converts to the type; null where it would have to be guessed. */
  static @Nullable Value read(Value.Text cell, ColumnType type) {
    if (type.is(Family.TEXT, Family.PADDED_TEXT, Family.ANY)) {
      return cell;
    }
    // Full-width digits, no-break spaces and the typographic minus become their plain forms.
    String text =
        Normalizer.normalize(cell.string(), Normalizer.Form.NFKC).replace('\u2212', '-').strip();
    if (text.isEmpty() || text.equals("NULL")) {
      return Value.NULL;
    }
    return switch (type.family()) {
      case INTEGER, DECIMAL, BITS -> number(text, type);
      case DATE, TIMESTAMP -> Value.text(TypedDate.toIso(text));
      case BYTES -> bytes(text);
      case BOOLEAN -> Value.Bool.parse(text);
      default -> Value.text(cell.string().strip());
    };
  }

  /** An accent is one character on some systems, and a second one on others. */
  static List<Value> otherUnicodeForms(Value.Text cell) {
    String text = cell.string();
    return text.length() == cell.bytes().length
        ? List.of()
        : Stream.of(Normalizer.Form.NFC, Normalizer.Form.NFD)
            .filter(form -> !Normalizer.isNormalized(text, form))
            .<Value>map(form -> Value.text(Normalizer.normalize(text, form)))
            .toList();
  }

  private static @Nullable Value number(String text, ColumnType type) {
    // A spreadsheet writes a long number as 1.2E+11, and its other digits are then lost.
    if (text.indexOf('E') >= 0 || text.indexOf('e') >= 0) {
      return null;
    }
    boolean whole = !type.is(Family.DECIMAL) || type.scale() == 0;
    if (whole
        && !text.chars().allMatch(Character::isDigit)
        && GROUPED_INTEGER.matcher(text).matches()) {
      // 12.000 is twelve in some countries, and twelve thousand in others.
      return text.matches("-?\\d+[.,]000") ? null : Value.text(text.replaceAll("[^-\\d]", ""));
    }
    Matcher parts = SEPARATED_FRACTION.matcher(text);
    // Where fractions are allowed, 1,234 could be either.
    return parts.matches() && !text.matches("-?[1-9]\\d{0,2},\\d{3}")
        ? Value.text(parts.group(1).replaceAll("[^-\\d]", "") + "." + parts.group(3))
        : Value.text(text);
  }

  private static @Nullable Value bytes(String text) {
    Matcher digits = HEX.matcher(text.replace("-", ""));
    return digits.matches() ? new Value.Bytes(HexFormat.of().parseHex(digits.group(1))) : null;
  }
}
