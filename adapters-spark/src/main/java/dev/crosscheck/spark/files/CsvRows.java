package dev.crosscheck.spark.files;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.List;
import org.apache.commons.io.input.SequenceReader;
import org.apache.iceberg.relocated.com.google.common.base.Throwables;
import org.jspecify.annotations.Nullable;

/** The key cells of a CSV's rows. A row that could be read in two ways is an error. */
final class CsvRows implements KeyCursor.Rows {
  /** A last row of our own: the parser lets an unclosed quote swallow the rest without a word. */
  private static final String END = "\uFFFF";

  private final Reader text;
  private final CsvParser parser;
  private final String file;
  private final CsvHeader header;
  private final int[] places;
  private final long linesBefore;
  private long lastGoodLine;
  private @Nullable String[] cells = {};
  private boolean ended;

  CsvRows(Reader text, String file, CsvHeader header, List<Integer> places, long linesBefore) {
    this.text = text;
    this.file = file;
    this.header = header;
    this.places = places.stream().mapToInt(Integer::intValue).toArray();
    this.linesBefore = linesBefore;
    parser = new CsvParser(CsvHeader.settings(header.separator()));
    parser.beginParsing(
        new SequenceReader(new LineFeeds(text), new StringReader("\n" + END + "\n")));
  }

  @Override
  public boolean next() throws IOException {
    while (!ended) {
      cells = parse();
      ended = END.equals(cells[0]);
      if (!ended && !isEmptyFrom(0) && !repeatsHeader()) {
        validate();
        return true;
      }
    }
    return false;
  }

  @Override
  public Value get(int column) {
    String cell = cells[places[column]];
    return cell == null ? Value.NULL : Value.text(cell);
  }

  @Override
  public long line() {
    return linesBefore + lastGoodLine;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private @Nullable String[] parse() throws IOException {
    try {
      String[] row = parser.parseNext();
      if (row != null && !swallowedTheEnd(row)) {
        lastGoodLine = parser.getContext().currentLine();
        return row;
      }
    } catch (TextParsingException e) {
      if (Throwables.getRootCause(e) instanceof IOException unreadable) {
        throw unreadable;
      }
    }
    lastGoodLine++;
    throw fault("has a quote that is not closed, or not doubled inside quotes; mend it");
  }

  private static boolean swallowedTheEnd(@Nullable String[] row) {
    String last = row[row.length - 1];
    return last != null && last.length() > 1 && last.contains(END);
  }

  private void validate() {
    if (!isEmptyFrom(header.names().size())) {
      throw fault(
          "has more cells than the header; put quotes around values that hold the separator");
    }
    for (int place : places) {
      if (place >= cells.length) {
        throw fault("ends before its '" + header.names().get(place) + "'; complete or remove it");
      }
      String cell = cells[place];
      if (cell != null && cell.indexOf('\uFFFD') >= 0) {
        throw fault("has a key that is not UTF-8; save the file as CSV UTF-8");
      }
    }
  }

  private boolean isEmptyFrom(int first) {
    for (int i = first; i < cells.length; i++) {
      String cell = cells[i];
      if (cell != null && !cell.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** As where files were joined. With one column, it may as well be a key. */
  private boolean repeatsHeader() {
    return cells.length > 1
        && header.names().get(0).equals(cells[0])
        && CsvHeader.namesIn(cells).equals(header.names());
  }

  private CheckException fault(String what) {
    return new CheckException("Line " + line() + " of " + file + " " + what);
  }
}
