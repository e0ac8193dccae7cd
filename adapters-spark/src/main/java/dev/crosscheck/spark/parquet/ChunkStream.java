package dev.crosscheck.spark.parquet;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Buffered reading of one column's bytes, over the stream that all columns share. */
final class ChunkStream extends InputStream {
  private final ParquetFile file;
  private final long end;
  private byte[] buffer = new byte[0];
  private long bufferStart;
  private int buffered;
  private long position;

  ChunkStream(ParquetFile file, long end) {
    this.file = file;
    this.end = end;
  }

  long position() {
    return position;
  }

  void seek(long position) {
    this.position = position;
  }

  /** The next bytes, which stay valid until the next read. */
  ByteBuffer take(int length) throws IOException {
    int offset = advance(length);
    return ByteBuffer.wrap(buffer, offset, length);
  }

  @Override
  public int read() throws IOException {
    int offset = advance(1);
    return buffer[offset] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    take(length).get(into, offset, length);
    return length;
  }

  private int advance(int length) throws IOException {
    if (length < 0 || position + length > end) {
      throw new EOFException("a column ends before its last row");
    }
    if (position < bufferStart || position + length > bufferStart + buffered) {
      refill((int) Math.min(end - position, (long) length + file.readAhead()));
    }
    position += length;
    return (int) (position - length - bufferStart);
  }

  private void refill(int size) throws IOException {
    byte[] filled = size > buffer.length ? new byte[size] : buffer;
    int kept = position < bufferStart ? 0 : (int) Math.max(0, bufferStart + buffered - position);
    System.arraycopy(buffer, buffered - kept, filled, 0, kept);
    file.read(position + kept, filled, kept, size - kept);
    buffer = filled;
    bufferStart = position;
    buffered = size;
  }
}
