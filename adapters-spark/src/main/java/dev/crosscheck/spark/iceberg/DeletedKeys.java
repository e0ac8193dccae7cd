package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/**
 * For each deleted key, the number of the newest file that deletes it. An open-addressed table of
 * 16 bytes a slot: 96 bits of the key's {@link Fingerprint}, and that number plus one.
 */
final class DeletedKeys {
  private static final int SLOT_BYTES = 16;
  private static final long FILE_BITS = Fingerprint.NEIGHBOURHOOD;
  private static final long MOST_HINTS = 1 << 27;
  // Small blocks fit a crowded heap; large ones keep the count of mappings low.
  private static final int HEAP_BLOCK_BITS = 14;
  private static final int MAPPED_BLOCK_BITS = 26;

  private final LongBuffer[] blocks;
  private final int blockBits;
  private final long slots;
  private long used;

  /** A bit for each neighbourhood, which spares most live rows a look into the far larger table. */
  private final long[] hints;

  private DeletedKeys(long keys, int blockBits) {
    this.blockBits = blockBits;
    hints =
        new long
            [(int) (Long.highestOneBit(Math.min(MOST_HINTS, 32 * keys + Long.SIZE)) / Long.SIZE)];
    slots = bytesFor(keys) / SLOT_BYTES;
    blocks = new LongBuffer[Math.toIntExact(((slots - 1) >> blockBits) + 1)];
  }

  static long bytesFor(long keys) {
    return (keys + keys / 2 + 8) * SLOT_BYTES;
  }

  static DeletedKeys onHeap(long keys) {
    DeletedKeys table = new DeletedKeys(keys, HEAP_BLOCK_BITS);
    Arrays.setAll(table.blocks, block -> LongBuffer.allocate(2 * table.slotsIn(block)));
    return table;
  }

  /** Keeps the table in a temporary file, which is gone once nothing refers to the table. */
  static DeletedKeys onDisk(long keys) {
    DeletedKeys table = new DeletedKeys(keys, MAPPED_BLOCK_BITS);
    try {
      Path file = Files.createTempFile("crosscheck-deletes", null);
      try (FileChannel channel =
          FileChannel.open(
              file,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE)) {
        if (Files.getFileStore(file.getParent()).getUsableSpace() < bytesFor(keys)) {
          throw new IOException("too little space");
        }
        for (int block = 0; block < table.blocks.length; block++) {
          long start = ((long) block << MAPPED_BLOCK_BITS) * SLOT_BYTES;
          long size = (long) table.slotsIn(block) * SLOT_BYTES;
          table.blocks[block] =
              channel
                  .map(FileChannel.MapMode.READ_WRITE, start, size)
                  .order(ByteOrder.nativeOrder())
                  .asLongBuffer();
        }
      }
      return table;
    } catch (IOException e) {
      throw new CheckException(
          "Cannot keep an Iceberg table's %s deletes (%s MB) in %s: %s. Compact the table, or give more memory, or point java.io.tmpdir at a larger disk"
              .formatted(
                  keys, bytesFor(keys) >> 20, System.getProperty("java.io.tmpdir"), e.getMessage()),
          e);
    }
  }

  /** Adds the first {@code length} longs, which are fingerprints' halves, high then low. */
  synchronized void addAll(long[] fingerprints, int length, int file) {
    for (int i = 0; i < length; i += 2) {
      long slot = find(fingerprints[i], fingerprints[i + 1]);
      LongBuffer block = block(slot);
      int at = offset(slot);
      long known = block.get(at + 1) & FILE_BITS;
      used += known == 0 ? 1 : 0;
      if (used >= slots) {
        throw new UncheckedIOException(new IOException("it has more rows than its manifest says"));
      }
      hints[hint(fingerprints[i + 1])] |= 1L << fingerprints[i + 1];
      block.put(at, fingerprints[i]);
      block.put(at + 1, (fingerprints[i + 1] & ~FILE_BITS) | Math.max(known, file + 1L));
    }
  }

  /** Whether the given file, or a newer one, deletes the key. */
  boolean deletes(Fingerprint key, int firstFile) {
    if ((hints[hint(key.low())] & (1L << key.low())) == 0) {
      return false;
    }
    long slot = find(key.high(), key.low());
    return (block(slot).get(offset(slot) + 1) & FILE_BITS) > firstFile;
  }

  /** The key's slot, or the empty one where it belongs. */
  private long find(long high, long low) {
    for (long slot = Math.multiplyHigh(high >>> 1, 2 * slots);
        ;
        slot = slot + 1 == slots ? 0 : slot + 1) {
      LongBuffer block = block(slot);
      int at = offset(slot);
      long second = block.get(at + 1);
      if (second == 0 || (block.get(at) == high && ((second ^ low) & ~FILE_BITS) == 0)) {
        return slot;
      }
    }
  }

  private int hint(long low) {
    return ((int) low >>> 6) & (hints.length - 1);
  }

  private LongBuffer block(long slot) {
    return blocks[(int) (slot >> blockBits)];
  }

  private int offset(long slot) {
    return 2 * (int) (slot & ((1 << blockBits) - 1));
  }

  private int slotsIn(int block) {
    return (int) Math.min(1 << blockBits, slots - ((long) block << blockBits));
  }
}
