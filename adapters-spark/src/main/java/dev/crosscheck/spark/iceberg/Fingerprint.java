package dev.crosscheck.spark.iceberg;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;

/**
 * Stands for a deleted row's key in a fixed size. It is refilled for each row. A lone integer and a
 * file's row position are kept exactly; other keys are hashed, and of the hash 96 bits count.
 */
final class Fingerprint {
  /** These bits of the low half do not count. They are close for keys that are close. */
  static final long NEIGHBOURHOOD = 0xffff_ffffL;

  private final HashStream128 hash = Hashing.murmur3_128().hashStream();
  private long high;
  private long low;
  private Value path = Value.NULL;
  private long pathHigh;
  private long pathLow;

  long high() {
    return high;
  }

  long low() {
    return low;
  }

  void ofKey(FileRows row, int[] columns) {
    Value first = row.get(columns[0]);
    if (columns.length == 1 && first instanceof Value.Int number) {
      high = scatter(number.value());
      low = number.value() & NEIGHBOURHOOD;
      return;
    }
    hash.reset();
    put(first);
    for (int i = 1; i < columns.length; i++) {
      put(row.get(columns[i]));
    }
    HashValue128 result = hash.get();
    high = result.getMostSignificantBits();
    low = result.getLeastSignificantBits();
  }

  void ofPosition(Value file, long position) {
    if (!file.equals(path)) {
      HashValue128 result = Hashing.murmur3_128().hashBytesTo128Bits(((Value.Text) file).bytes());
      path = file;
      pathHigh = result.getMostSignificantBits();
      pathLow = result.getLeastSignificantBits();
    }
    high = scatter(pathHigh + position);
    low = (pathLow & ~NEIGHBOURHOOD) | ((pathLow + position) & NEIGHBOURHOOD);
  }

  private void put(Value value) {
    if (value == Value.NULL) {
      hash.putByte((byte) 0);
    } else if (value instanceof Value.Int number) {
      hash.putByte((byte) 1).putLong(number.value());
    } else if (value instanceof Value.ByteString string) {
      hash.putByte((byte) 2).putInt(string.bytes().length).putBytes(string.bytes());
    } else if (value instanceof Value.Uuid uuid) {
      hash.putByte((byte) 3).putUUID(uuid.value());
    } else if (value instanceof Value.Date date) {
      hash.putByte((byte) 4).putLong(date.epochDay());
    } else if (value instanceof Value.Timestamp at) {
      hash.putByte((byte) 5).putLong(at.epochSecond()).putInt(at.nano());
    } else {
      String text = ValueText.of(value);
      hash.putByte((byte) 6).putInt(text.length()).putChars(text);
    }
  }

  /** Spreads numbers evenly and one to one: an odd multiplier can be undone. */
  private static long scatter(long number) {
    long mixed = number * 0x9e3779b97f4a7c15L;
    return (mixed ^ (mixed >>> 32)) * 0xd6e8feb86659fd93L;
  }
}
