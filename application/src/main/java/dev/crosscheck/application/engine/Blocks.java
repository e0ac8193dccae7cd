package dev.crosscheck.application.engine;

import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ByteWriter;

/**
 * A block is many entries in one array, since an engine's cost is mostly per record. Its header is
 * an address: a bucket on the way to a reducer, and a {@link Channel} on the way out.
 */
public final class Blocks {
  public static final int HEADER_BYTES = 2;

  private Blocks() {}

  public static void writeHeader(int address, ByteWriter block) {
    block.writeByte(address >> Byte.SIZE);
    block.writeByte(address);
  }

  public static int address(byte[] block) {
    return (block[0] & 0xff) << Byte.SIZE | (block[1] & 0xff);
  }

  public static ByteReader content(byte[] block) {
    return new ByteReader(block, HEADER_BYTES);
  }
}
