package dev.crosscheck.benchmark.data;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Row numbers from {@code first} to {@code last}, both included. */
public record Range(long first, long last) {
  public long size() {
    return last - first + 1;
  }

  public LongStream numbers() {
    return LongStream.rangeClosed(first, last);
  }

  public List<Range> pieces(long size) {
    List<Range> pieces = new ArrayList<>();
    for (long start = first; start <= last; start += size) {
      pieces.add(new Range(start, Math.min(last, start + size - 1)));
    }
    return pieces;
  }
}
