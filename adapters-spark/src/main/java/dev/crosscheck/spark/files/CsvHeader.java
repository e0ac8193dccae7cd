package dev.crosscheck.spark.files;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import dev.crosscheck.domain.error.CheckException;
import java.io.Serializable;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The row of a CSV that names the key's columns, below any title.
 *
 * @param lines how many the file has down to the header's end
 */
record CsvHeader(char separator, List<String> names, int lines) implements Serializable {
  static final int LONGEST_CELL = 1 << 20;
  private static final int MOST_COLUMNS = 16_384;
  private static final int MOST_LINES_SEARCHED = 100;
  private static final Pattern DECLARED_SEPARATOR = Pattern.compile("(?i)\"?sep=(.)");

  /** With one column nothing separates, so that {@code 1,234} is never read as 1. */
  private static final char NO_SEPARATOR = '\uFFFE';

  static CsvHeader find(String start, KeyColumns key) {
    String text =
        start.lines().limit(MOST_LINES_SEARCHED).collect(Collectors.joining("\n", "", "\n"));
    Matcher declared = DECLARED_SEPARATOR.matcher(text);
    String separators = declared.lookingAt() ? declared.group(1) : NO_SEPARATOR + ",;\t|";
    CsvHeader best = null;
    int mostFound = 0;
    for (int i = 0; i < separators.length(); i++) {
      for (CsvHeader row : rows(text, separators.charAt(i))) {
        int found = key.countAmong(row.names);
        if (found > mostFound || (found == mostFound && best != null && row.precedes(best))) {
          best = row;
          mostFound = found;
        }
      }
    }
    if (best == null) {
      throw new CheckException(
          "The key file %s has no column %s. A CSV needs a header row that names the key's columns"
              .formatted(key.file(), key));
    }
    return best;
  }

  static CsvParserSettings settings(char separator) {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.setCommentProcessingEnabled(false);
    settings.getFormat().setLineSeparator("\n");
    settings.setReadInputOnSeparateThread(false);
    settings.setInputBufferSize(64 << 10);
    settings.setMaxColumns(MOST_COLUMNS);
    settings.setMaxCharsPerColumn(LONGEST_CELL);
    settings.setEmptyValue("");
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    return settings;
  }

  static List<String> namesIn(@Nullable String[] cells) {
    return Arrays.stream(cells).map(cell -> cell == null ? "" : cell.strip()).toList();
  }

  /** Trailing tabs pass for spaces, so of two readings of one line the wider is right. */
  private boolean precedes(CsvHeader other) {
    return lines < other.lines || (lines == other.lines && names.size() > other.names.size());
  }

  private static List<CsvHeader> rows(String text, char separator) {
    CsvParserSettings settings = settings(separator);
    // A title need not be well-formed.
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.STOP_AT_DELIMITER);
    settings.setMaxCharsPerColumn(-1);
    CsvParser parser = new CsvParser(settings);
    parser.beginParsing(new StringReader(text));
    List<CsvHeader> rows = new ArrayList<>();
    for (String[] cells = parser.parseNext(); cells != null; cells = parser.parseNext()) {
      rows.add(new CsvHeader(separator, namesIn(cells), (int) parser.getContext().currentLine()));
    }
    return rows;
  }
}
