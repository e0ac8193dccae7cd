package dev.crosscheck.spark.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.iceberg.shaded.org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.iceberg.shaded.org.apache.parquet.column.values.bitpacking.Packer;

/** Parquet's mix of repeated and bit-packed runs, decoded a page at a time. */
final class RunLengths {
  /** Packed runs come in groups of this many, so the last may overshoot. */
  static final int GROUP = 8;

  private RunLengths() {}

  /** Decodes {@code count} numbers into an array that has room for a group more. */
  static void decode(ByteBuffer from, int bitWidth, int[] into, int count) {
    BytePacker packer = Packer.LITTLE_ENDIAN.newBytePacker(bitWidth);
    int done = 0;
    while (done < count) {
      int header = varint(from);
      int length = header >>> 1;
      if ((header & 1) == 0) {
        int value = 0;
        for (int shift = 0; shift < bitWidth; shift += Byte.SIZE) {
          value |= (from.get() & 0xff) << shift;
        }
        int end = done + Math.min(length, count - done);
        Arrays.fill(into, done, end, value);
        done = end;
      } else {
        for (int group = 0; group < length && done < count; group++, done += GROUP) {
          // Some writers leave the padding of the last group out.
          ByteBuffer packed =
              from.remaining() >= bitWidth ? from : ByteBuffer.allocate(bitWidth).put(from).clear();
          packer.unpack8Values(packed, packed.position(), into, done);
          packed.position(packed.position() + bitWidth);
        }
      }
    }
  }

  private static int varint(ByteBuffer from) {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = from.get();
      value |= (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
