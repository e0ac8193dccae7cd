package dev.crosscheck.application.block;

import dev.crosscheck.application.engine.Blocks;
import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ByteWriter;

/**
 * Walks a block's entries. Each is its flags, its key and its payload, the last two with their
 * lengths.
 */
public final class Entry {
  /** A row of the target, not the source. */
  public static final int TARGET = 1;

  /** A version that is a tombstone or fails {@code where}. */
  public static final int DEAD = 2;

  /** A row that has its values after its digest. */
  public static final int WITH_VALUES = 4;

  /** No row, but a key that the pass is about, with its history if it has one. */
  public static final int WANTED = 8;

  /** A wanted key that is only another reading of a listed one. */
  public static final int GUESSED = 16;

  /** No row, but a reading task's account of itself. */
  public static final int ACCOUNT = 32;

  /** A version on which the job's SQL failed, which matters only if it is the newest. */
  public static final int FAILED = 64;

  private final byte[] block;
  private final ByteReader in;
  private int flags;
  private int keyStart;
  private int keyLength;
  private int payloadStart;
  private int payloadLength;

  public Entry(byte[] block) {
    this.block = block;
    this.in = Blocks.content(block);
  }

  public boolean next() {
    if (!in.hasMore()) {
      return false;
    }
    flags = in.readByte();
    keyLength = in.readCount();
    keyStart = in.position();
    in.skip(keyLength);
    payloadLength = in.readCount();
    payloadStart = in.position();
    in.skip(payloadLength);
    return true;
  }

  public boolean has(int flag) {
    return (flags & flag) != 0;
  }

  public KeyBytes key() {
    return new KeyBytes(block, keyStart, keyLength);
  }

  public boolean hasPayload() {
    return payloadLength > 0;
  }

  public ByteReader payload() {
    return new ByteReader(block, payloadStart);
  }

  public void copyTo(BucketWriter out) {
    ByteWriter block = out.begin(flags, key());
    block.writeCount(payloadLength);
    block.writeRaw(this.block, payloadStart, payloadLength);
    out.end();
  }

  /** Writes an entry up to its payload. */
  public static void writeStart(int flags, KeyBytes key, ByteWriter block) {
    block.writeByte(flags);
    key.writeTo(block);
  }
}
