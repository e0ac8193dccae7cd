package dev.crosscheck.domain.value;

import java.util.List;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Values of every kind, from small pools, so that near misses are common. */
public final class ArbitraryValues {
  private ArbitraryValues() {}

  public static Arbitrary<Value> any() {
    Arbitrary<Value> inner = Arbitraries.oneOf(scalars(), nested(scalars()));
    return Arbitraries.oneOf(scalars(), nested(inner));
  }

  private static Arbitrary<Value> nested(Arbitrary<Value> parts) {
    return Arbitraries.oneOf(
        parts.list().ofMaxSize(2).map(Value.Array::new),
        Arbitraries.maps(Arbitraries.of("a", "b"), parts).ofMaxSize(2).map(Value.Struct::new),
        parts.map(part -> new Value.Tagged("t", part)));
  }

  private static Arbitrary<Value> scalars() {
    Arbitrary<byte[]> bytes =
        Arbitraries.of((byte) 0, (byte) 1, (byte) 8).array(byte[].class).ofMaxSize(2);
    Arbitrary<Long> longs = Arbitraries.longs();
    return Arbitraries.<Value>oneOf(
        List.of(
            Arbitraries.of(
                Value.NULL, Value.Null.JSON, new Value.Bool(true), new Value.Bool(false)),
            longs.map(Value.Int::new),
            longs.map(Value::unsigned),
            Arbitraries.bigDecimals().ofScale(12).map(Value::number),
            longs.map(unscaled -> Value.number(unscaled, 3)),
            Arbitraries.floats().map(Value.Float32::new),
            Arbitraries.doubles().map(Value.Float64::new),
            bytes.map(Value.Text::new),
            bytes.map(Value.Json::new),
            bytes.map(Value.Bytes::new),
            bytes.map(Value.ObjectId::new),
            longs.map(bits -> new Value.Uuid(new UUID(bits, ~bits))),
            longs.map(day -> new Value.Date(day % 100_000)),
            longs.map(Value.Timestamp::ofMicros),
            longs.map(nanos -> new Value.Time(nanos / 2)),
            longs.map(nanos -> new Value.Interval((int) (nanos % 7), (int) (nanos % 5), nanos)),
            Arbitraries.of("0000-00-00", "infinity").map(Value.OffCalendar::new)));
  }
}
