package dev.crosscheck.domain.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Reads back what {@link ValueEncoder} wrote. */
public final class ValueDecoder {
  private ValueDecoder() {}

  public static List<Value> readAll(ByteReader in, int count) {
    List<Value> values = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      values.add(read(in));
    }
    return values;
  }

  public static Value read(ByteReader in) {
    int tag = in.readByte();
    return switch (tag) {
      case Tag.NULL -> Value.NULL;
      case Tag.JSON_NULL -> Value.Null.JSON;
      case Tag.FALSE, Tag.TRUE -> new Value.Bool(tag == Tag.TRUE);
      case Tag.SMALL_DECIMAL ->
          new Value.Decimal(BigDecimal.valueOf(in.readInteger(), (int) in.readInteger()));
      case Tag.LARGE_DECIMAL ->
          new Value.Decimal(new BigDecimal(new BigInteger(in.readBytes()), (int) in.readInteger()));
      case Tag.FLOAT32 -> new Value.Float32(Float.intBitsToFloat((int) in.readInteger()));
      case Tag.FLOAT64 -> new Value.Float64(Double.longBitsToDouble(in.readLong()));
      case Tag.TEXT -> new Value.Text(in.readBytes());
      case Tag.JSON -> new Value.Json(in.readBytes());
      case Tag.BYTES -> new Value.Bytes(in.readBytes());
      case Tag.OBJECT_ID -> new Value.ObjectId(in.readBytes());
      case Tag.UUID -> new Value.Uuid(new UUID(in.readLong(), in.readLong()));
      case Tag.DATE -> new Value.Date(in.readInteger());
      case Tag.TIMESTAMP -> {
        int nano = in.readCount();
        yield new Value.Timestamp(in.readInteger(), nano);
      }
      case Tag.OFF_CALENDAR -> new Value.OffCalendar(readText(in));
      case Tag.TIME -> new Value.Time(in.readInteger());
      case Tag.INTERVAL ->
          new Value.Interval((int) in.readInteger(), (int) in.readInteger(), in.readInteger());
      case Tag.ARRAY -> new Value.Array(readAll(in, in.readCount()));
      case Tag.STRUCT -> readStruct(in);
      case Tag.TAGGED -> new Value.Tagged(readText(in), read(in));
      default -> new Value.Int(in.integerAfter(tag));
    };
  }

  private static Value readStruct(ByteReader in) {
    Map<String, Value> fields = new LinkedHashMap<>();
    for (int i = in.readCount(); i > 0; i--) {
      fields.put(readText(in), read(in));
    }
    return new Value.Struct(fields);
  }

  private static String readText(ByteReader in) {
    return new String(in.readBytes(), UTF_8);
  }
}
