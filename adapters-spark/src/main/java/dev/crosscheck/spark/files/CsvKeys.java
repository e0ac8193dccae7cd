package dev.crosscheck.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.common.input.BomInput;
import dev.crosscheck.application.table.KeyFiles.KeyFile;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnType;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.relocated.com.google.common.io.ByteStreams;

/**
 * The keys in a range of a CSV's bytes, which holds whole rows.
 *
 * @param linesBefore how many lie before the range
 */
record CsvKeys(
    KeySource file,
    String charset,
    CsvHeader header,
    List<Integer> places,
    long start,
    long end,
    long linesBefore)
    implements Split {
  private static final int BYTES_SEARCHED_FOR_HEADER = 256 << 10;
  private static final int BYTES_PER_SPLIT = 8 << 20;

  static KeyFile open(KeySource file, KeyColumns key) throws IOException {
    Charset charset;
    CsvHeader header;
    try (BomInput in = new BomInput(file.streamFrom(0))) {
      charset = Objects.requireNonNullElse(in.getCharset(), UTF_8);
    }
    try (InputStream in = file.streamFrom(0)) {
      String start = new String(in.readNBytes(BYTES_SEARCHED_FOR_HEADER), charset);
      header = CsvHeader.find(start.replaceFirst("^\uFEFF", ""), key);
      refuseListOnOneLine(start, header, file);
    }
    List<Integer> places = key.placesAmong(header.names());
    List<Cut> cuts = cuts(file, charset.equals(UTF_8));
    List<Split> splits = new ArrayList<>();
    Cut from = new Cut(0, 0);
    for (Cut to : cuts) {
      splits.add(
          new CsvKeys(
              file, charset.name(), header, places, from.position, to.position, from.lines));
      from = to;
    }
    return new KeyFile(
        file.name(),
        Collections.nCopies(places.size(), ColumnType.of(ColumnType.Family.TEXT)),
        true,
        KeyColumns.areOfDifferences(header.names()),
        Math.max(0, from.lines - header.lines()),
        splits);
  }

  @Override
  public RowCursor open() {
    return new KeyCursor(file, this::rows);
  }

  private static void refuseListOnOneLine(String start, CsvHeader header, KeySource file) {
    List<String> rows =
        start.lines().skip(header.lines()).filter(line -> !line.isBlank()).limit(2).toList();
    if (header.names().size() == 1
        && rows.size() == 1
        && rows.get(0).strip().matches("\\d{3}(?:,\\d{3})++")) {
      throw new CheckException(
          "The one row of %s may be a number or a list; put each key on its own line, with only digits"
              .formatted(file.name()));
    }
  }

  private KeyCursor.Rows rows() throws IOException {
    BufferedReader text =
        new BufferedReader(
            new InputStreamReader(ByteStreams.limit(file.streamFrom(start), end - start), charset));
    int skipped = start == 0 ? header.lines() : 0;
    for (int line = 0; line < skipped; line++) {
      text.readLine();
    }
    return new CsvRows(text, file.name(), header, places, linesBefore + skipped);
  }

  /** Line ends outside quotes, some megabytes apart, and last the file's end. */
  private static List<Cut> cuts(KeySource file, boolean splittable) throws IOException {
    List<Cut> cuts = new ArrayList<>();
    byte[] buffer = new byte[64 << 10];
    long position = 0;
    long due = BYTES_PER_SPLIT;
    long lineFeeds = 0;
    long returns = 0;
    boolean quoted = false;
    try (InputStream in = file.streamFrom(0)) {
      for (int count = in.read(buffer); count >= 0; position += count, count = in.read(buffer)) {
        for (int i = 0; i < count; i++) {
          quoted ^= buffer[i] == '"';
          returns += buffer[i] == '\r' ? 1 : 0;
          if (buffer[i] == '\n') {
            lineFeeds++;
            if (splittable && !quoted && position + i >= due) {
              cuts.add(new Cut(position + i + 1, lineFeeds));
              due = position + i + BYTES_PER_SPLIT;
            }
          }
        }
      }
    }
    // The last line may lack its end.
    cuts.add(new Cut(position, Math.max(lineFeeds, returns) + 1));
    return cuts;
  }

  private record Cut(long position, long lines) {}
}
