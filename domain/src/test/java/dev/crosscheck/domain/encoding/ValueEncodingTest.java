package dev.crosscheck.domain.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.value.ArbitraryValues;
import dev.crosscheck.domain.value.Limits;
import dev.crosscheck.domain.value.Value;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ValueEncodingTest {
  @Provide
  Arbitrary<List<Value>> rows() {
    return ArbitraryValues.any().list().ofMaxSize(4);
  }

  /** Since rows come back whole, rows with the same bytes are the same rows. */
  @Property(seed = "1", tries = 3000)
  void rowsComeBackWhole(@ForAll("rows") List<Value> row) {
    ByteReader in = new ByteReader(encode(row), 0);
    assertThat(ValueDecoder.readAll(in, row.size())).isEqualTo(row);
    assertThat(in.hasMore()).isFalse();
  }

  @Property(seed = "2")
  void integersSortAsTheirBytes(@ForAll long left, @ForAll long right) {
    int order =
        Arrays.compareUnsigned(
            encode(List.of(new Value.Int(left))), encode(List.of(new Value.Int(right))));
    assertThat(Integer.signum(order)).isEqualTo(Long.compare(left, right));
  }

  @Test
  void refusesAValuePastTheLimits() {
    Value deep = Value.NULL;
    for (int i = 0; i < 300; i++) {
      deep = new Value.Array(List.of(deep));
    }
    List<Value> row = List.of(deep);
    assertThatThrownBy(() -> encode(row)).hasMessageContaining("200 levels");
    assertThatThrownBy(() -> encode(List.of(new Value.Bytes(new byte[Limits.VALUE_BYTES + 1]))))
        .hasMessageContaining("64 MiB");
  }

  private static byte[] encode(List<Value> row) {
    ByteWriter out = new ByteWriter();
    ValueEncoder.writeAll(row, out);
    return out.toBytes();
  }
}
