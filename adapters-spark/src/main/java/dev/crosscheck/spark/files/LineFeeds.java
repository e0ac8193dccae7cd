package dev.crosscheck.spark.files;

import java.io.IOException;
import java.io.Reader;

/** Turns CRLF and CR into LF. The CSV parser goes by one kind, and a file may mix them. */
final class LineFeeds extends Reader {
  private final Reader text;
  private boolean afterReturn;

  LineFeeds(Reader text) {
    this.text = text;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int end = offset;
    while (end == offset && length > 0) {
      int count = text.read(into, offset, length);
      if (count < 0) {
        return count;
      }
      for (int i = offset; i < offset + count; i++) {
        char next = into[i];
        if (next != '\n' || !afterReturn) {
          into[end++] = next == '\r' ? '\n' : next;
        }
        afterReturn = next == '\r';
      }
    }
    return end - offset;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
