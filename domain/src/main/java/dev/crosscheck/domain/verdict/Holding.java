package dev.crosscheck.domain.verdict;

import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.encoding.Digest;
import dev.crosscheck.domain.encoding.ValueDecoder;
import dev.crosscheck.domain.encoding.ValueEncoder;
import dev.crosscheck.domain.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one side held for one key, at one look.
 *
 * @param rows how many live rows
 * @param digest of those rows together
 * @param values of one of them, a value for each compared column outside the key; null where only
 *     the digest was read
 */
public record Holding(long rows, Digest digest, @Nullable List<Value> values) {
  public static final Holding NOTHING = new Holding(0, Digest.NONE, null);

  public boolean isSameAs(Holding other) {
    return rows == other.rows && digest.equals(other.digest);
  }

  public void writeTo(ByteWriter out) {
    out.writeInteger(rows);
    if (rows > 0) {
      digest.writeTo(out);
      out.writeCount(values == null ? 0 : values.size() + 1);
      ValueEncoder.writeAll(values == null ? List.of() : values, out);
    }
  }

  public static Holding readFrom(ByteReader in) {
    long rows = in.readInteger();
    if (rows == 0) {
      return NOTHING;
    }
    Digest digest = Digest.readFrom(in);
    int count = in.readCount();
    return new Holding(rows, digest, count == 0 ? null : ValueDecoder.readAll(in, count - 1));
  }
}
