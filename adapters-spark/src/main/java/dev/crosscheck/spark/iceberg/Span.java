package dev.crosscheck.spark.iceberg;

import java.io.Serializable;

/** The rows of a file that lie in a range of its bytes and in a range of its row positions. */
record Span(long firstByte, long endByte, long firstRow, long endRow) implements Serializable {
  static final long END = Long.MAX_VALUE;
  static final Span WHOLE = new Span(0, END, 0, END);
}
