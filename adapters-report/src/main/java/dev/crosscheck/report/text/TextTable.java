package dev.crosscheck.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lines whose cells align in a terminal. */
public final class TextTable {
  private final String alignments;
  private final List<List<String>> rows = new ArrayList<>();

  /** Takes a character for each column: {@code <} aligns it left, and {@code >} right. */
  public TextTable(String alignments) {
    this.alignments = alignments;
  }

  public TextTable row(String... cells) {
    rows.add(Stream.of(cells).map(Words::printable).toList());
    return this;
  }

  public List<String> lines(String indent) {
    int[] widths = new int[alignments.length()];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], width(row.get(column)));
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - width(cell));
        line.append(alignments.charAt(column) == '>' ? padding + cell : cell + padding)
            .append("  ");
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }

  private static int width(String text) {
    return text.codePoints().map(TextTable::cells).sum();
  }

  private static int cells(int character) {
    if (character < 0x300) {
      return 1;
    }
    return switch (Character.UnicodeScript.of(character)) {
      case HAN, HANGUL, HIRAGANA, KATAKANA -> 2;
      case INHERITED -> 0;
      default -> 1;
    };
  }
}
