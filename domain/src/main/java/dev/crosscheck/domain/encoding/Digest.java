package dev.crosscheck.domain.encoding;

import dev.crosscheck.domain.value.Value;
import java.nio.ByteBuffer;

/** 128 bits that stand for a row. */
public record Digest(long high, long low) {
  public static final Digest NONE = new Digest(0, 0);

  public void writeTo(ByteWriter out) {
    out.writeLong(high);
    out.writeLong(low);
  }

  public Value asValue() {
    return new Value.Bytes(ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
  }

  public static Digest readFrom(ByteReader in) {
    return new Digest(in.readLong(), in.readLong());
  }
}
