package dev.crosscheck.domain.equality;

import java.util.Arrays;

/** Removes JSON's meaningless spaces without parsing it, which is enough for nearly every row. */
final class JsonSpacing {
  private static final byte FOREIGN = 0;
  private static final byte SPACE = 1;
  private static final byte STRUCTURE = 2;
  private static final byte LITERAL = 3;
  private static final byte QUOTE = 4;
  private static final byte[] KINDS = new byte[256];

  static {
    " \t\r\n".chars().forEach(c -> KINDS[c] = SPACE);
    "{}[]:,".chars().forEach(c -> KINDS[c] = STRUCTURE);
    "0123456789+-.Etruefalsn".chars().forEach(c -> KINDS[c] = LITERAL);
    KINDS['"'] = QUOTE;
  }

  private JsonSpacing() {}

  static boolean opensLikeJson(byte[] text) {
    return text.length > 0 && (text[0] == '{' || text[0] == '[');
  }

  /** Text that is plainly not a JSON object or array keeps its spaces. */
  static byte[] squeeze(byte[] text) {
    if (!opensLikeJson(text)) {
      return text;
    }
    byte[] squeezed = new byte[text.length];
    int size = 0;
    int at = 0;
    while (at < text.length) {
      byte kind = KINDS[text[at] & 0xff];
      if (kind == QUOTE) {
        int end = endOfString(text, at);
        System.arraycopy(text, at, squeezed, size, end - at);
        size += end - at;
        at = end;
      } else if (kind == FOREIGN) {
        return text;
      } else if (kind != SPACE) {
        squeezed[size++] = text[at++];
      } else if (++at < text.length && isLiteral(text[at]) && isLiteral(squeezed[size - 1])) {
        return text; // [1 2] is not [12].
      }
    }
    return size == text.length ? text : Arrays.copyOf(squeezed, size);
  }

  private static int endOfString(byte[] text, int openingQuote) {
    int at = openingQuote + 1;
    while (at < text.length && text[at] != '"') {
      at += text[at] == '\\' ? 2 : 1;
    }
    return Math.min(at + 1, text.length);
  }

  private static boolean isLiteral(byte character) {
    return KINDS[character & 0xff] == LITERAL;
  }
}
