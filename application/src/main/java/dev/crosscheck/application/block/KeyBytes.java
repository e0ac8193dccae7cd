package dev.crosscheck.application.block;

import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.encoding.ValueDecoder;
import dev.crosscheck.domain.encoding.ValueEncoder;
import dev.crosscheck.domain.value.Value;
import java.util.Arrays;
import java.util.List;

/** A key's encoded values: two keys pair exactly if these bytes are equal. */
public final class KeyBytes {
  public static final KeyBytes EMPTY = new KeyBytes(new byte[0], 0, 0);

  private final byte[] bytes;
  private final int start;
  private final int length;

  /** Shares the array. */
  public KeyBytes(byte[] bytes, int start, int length) {
    this.bytes = bytes;
    this.start = start;
    this.length = length;
  }

  public static KeyBytes of(List<Value> keyForms) {
    ByteWriter out = new ByteWriter();
    ValueEncoder.writeAll(keyForms, out);
    return new KeyBytes(out.buffer(), 0, out.size());
  }

  public List<Value> values(int columns) {
    return ValueDecoder.readAll(new ByteReader(bytes, start), columns);
  }

  public Value.Bytes copy() {
    return new Value.Bytes(Arrays.copyOfRange(bytes, start, start + length));
  }

  void writeTo(ByteWriter out) {
    out.writeCount(length);
    out.writeRaw(bytes, start, length);
  }

  public long hash() {
    return hash(length);
  }

  /** The same for runs of 256 consecutive integers, which can so be looked up as ranges. */
  long hashOfRun() {
    return hash(length - 1);
  }

  /**
   * Close for consecutive integers, so that a scan in their order stays in the processor's cache.
   */
  public int nearHash() {
    return (int) hashOfRun() + (bytes[start + length - 1] & 0xff);
  }

  private long hash(int prefix) {
    long hash = 1;
    for (int i = start; i < start + prefix; i++) {
      hash = Long.rotateLeft((hash ^ (bytes[i] & 0xff)) * 0x9E3779B97F4A7C15L, 29);
    }
    hash *= 0xBF58476D1CE4E5B9L;
    return hash ^ (hash >>> Integer.SIZE);
  }

  @Override
  public int hashCode() {
    return (int) hash();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof KeyBytes that
        && Arrays.equals(
            bytes, start, start + length, that.bytes, that.start, that.start + that.length);
  }
}
