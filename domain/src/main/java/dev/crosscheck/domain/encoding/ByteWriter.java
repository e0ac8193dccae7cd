package dev.crosscheck.domain.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing buffer that is cheap to reuse, for one thread. */
public final class ByteWriter {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private byte[] buffer = new byte[64];
  private int size;

  /** The backing array, valid up to {@link #size} until the next write. */
  public byte[] buffer() {
    return buffer;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(buffer, size);
  }

  public void writeByte(int value) {
    reserve(1);
    buffer[size++] = (byte) value;
  }

  public void writeLong(long value) {
    reserve(Long.BYTES);
    LONGS.set(buffer, size, value);
    size += Long.BYTES;
  }

  /** Writes a number that is not negative in as few bytes as it needs. */
  public void writeCount(int count) {
    reserve(5);
    while (count >= 0x80) {
      buffer[size++] = (byte) (count | 0x80);
      count >>>= 7;
    }
    buffer[size++] = (byte) count;
  }

  /** Writes an integer briefly, and so that the bytes sort as the integers do. */
  public void writeInteger(long value) {
    reserve(1 + Long.BYTES);
    int length = Math.max(1, Long.BYTES - Long.numberOfLeadingZeros(value ^ (value >> 63)) / 8);
    buffer[size] = (byte) (Tag.INTEGER + (value < 0 ? -length : length));
    LONGS.set(buffer, size + 1, value << (Long.SIZE - 8 * length));
    size += 1 + length;
  }

  public void writeRaw(byte[] bytes, int from, int length) {
    reserve(length);
    System.arraycopy(bytes, from, buffer, size, length);
    size += length;
  }

  /** Writes the length, then the bytes. */
  public void writeBytes(byte[] bytes) {
    writeCount(bytes.length);
    writeRaw(bytes, 0, bytes.length);
  }

  public void writeBytes(ByteWriter other) {
    writeCount(other.size);
    writeRaw(other.buffer, 0, other.size);
  }

  private void reserve(int more) {
    if (more > buffer.length - size) {
      buffer = Arrays.copyOf(buffer, Math.max(Math.addExact(size, more), buffer.length * 2));
    }
  }
}
