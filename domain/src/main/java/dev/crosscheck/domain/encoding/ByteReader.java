package dev.crosscheck.domain.encoding;

import java.util.Arrays;

/** Reads back what a {@link ByteWriter} wrote. */
public final class ByteReader {
  private final byte[] buffer;
  private int position;

  public ByteReader(byte[] buffer, int position) {
    this.buffer = buffer;
    this.position = position;
  }

  /** A reader at the same place, which moves on its own. */
  public ByteReader duplicate() {
    return new ByteReader(buffer, position);
  }

  public int position() {
    return position;
  }

  public boolean hasMore() {
    return position < buffer.length;
  }

  public void skip(int bytes) {
    position += bytes;
  }

  public int readByte() {
    return buffer[position++] & 0xff;
  }

  public long readLong() {
    position += Long.BYTES;
    return (long) ByteWriter.LONGS.get(buffer, position - Long.BYTES);
  }

  public int readCount() {
    int count = 0;
    for (int shift = 0; ; shift += 7) {
      int next = buffer[position++];
      count |= (next & 0x7f) << shift;
      if (next >= 0) {
        return count;
      }
    }
  }

  public long readInteger() {
    return integerAfter(readByte());
  }

  long integerAfter(int tag) {
    long value = tag < Tag.INTEGER ? -1 : 0;
    for (int i = Math.abs(tag - Tag.INTEGER); i > 0; i--) {
      value = value << 8 | readByte();
    }
    return value;
  }

  public byte[] readBytes() {
    int length = readCount();
    position += length;
    return Arrays.copyOfRange(buffer, position - length, position);
  }
}
