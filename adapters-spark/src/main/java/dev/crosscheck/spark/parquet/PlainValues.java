package dev.crosscheck.spark.parquet;

import dev.crosscheck.domain.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import org.apache.iceberg.shaded.org.apache.parquet.bytes.LittleEndianDataOutputStream;
import org.apache.iceberg.shaded.org.apache.parquet.column.values.ValuesReader;
import org.apache.iceberg.shaded.org.apache.parquet.io.api.Binary;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.PrimitiveType;

/** Values in Parquet's PLAIN encoding, each decoded only when it is asked for. */
final class PlainValues {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final Value TRUE = new Value.Bool(true);
  private static final Value FALSE = new Value.Bool(false);
  private static final long BILLION = 1_000_000_000;
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int VARYING = 0;

  private final PrimitiveType type;
  private final Decoding decoding;
  private final int scale;
  private final int width;
  private byte[] bytes = {};
  private int start;

  /** Where the width varies: the place of each value's length, and one more. */
  private int[] offsets = {};

  PlainValues(PrimitiveType type, Decoding decoding) {
    this.type = type;
    this.decoding = decoding;
    scale =
        type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal
            ? decimal.getScale()
            : 0;
    width =
        switch (type.getPrimitiveTypeName()) {
          case BOOLEAN -> 1;
          case INT32, FLOAT -> 4;
          case INT64, DOUBLE -> 8;
          case INT96 -> 12;
          case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
          case BINARY -> VARYING;
        };
  }

  void reset(ByteBuffer page, int count) throws IOException {
    bytes = page.array();
    start = page.arrayOffset() + page.position();
    long end = start + (long) count * width;
    if (width == VARYING) {
      offsets = offsets.length > count ? offsets : new int[count + 1];
      for (int i = 0; i < count; i++) {
        offsets[i] = (int) end;
        end += Integer.BYTES + Integer.toUnsignedLong(int32((int) end));
      }
      offsets[count] = (int) end;
    }
    if (end > page.arrayOffset() + page.limit()) {
      throw new IOException("a page ends before its last value");
    }
  }

  /** Takes values of any other encoding, by way of Parquet's own decoder. */
  void reset(ValuesReader reader, int count) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    LittleEndianDataOutputStream out = new LittleEndianDataOutputStream(plain);
    for (int i = 0; i < count; i++) {
      switch (type.getPrimitiveTypeName()) {
        case BOOLEAN -> out.writeBoolean(reader.readBoolean());
        case INT32 -> out.writeInt(reader.readInteger());
        case INT64 -> out.writeLong(reader.readLong());
        case FLOAT -> out.writeFloat(reader.readFloat());
        case DOUBLE -> out.writeDouble(reader.readDouble());
        case INT96, FIXED_LEN_BYTE_ARRAY -> reader.readBytes().writeTo(plain);
        case BINARY -> {
          Binary value = reader.readBytes();
          out.writeInt(value.length());
          value.writeTo(plain);
        }
      }
    }
    reset(ByteBuffer.wrap(plain.toByteArray()), count);
  }

  Value get(int index) {
    return width == VARYING
        ? decode(offsets[index] + Integer.BYTES, offsets[index + 1])
        : decode(start + index * width, start + (index + 1) * width);
  }

  /** A lone value, as statistics hold it. */
  Value decode(byte[] value) {
    bytes = value;
    return decode(0, value.length);
  }

  private Value decode(int from, int to) {
    return switch (decoding) {
      case BOOLEAN -> bytes[from] != 0 ? TRUE : FALSE;
      case INT32 -> new Value.Int(int32(from));
      case INT64 -> new Value.Int(int64(from));
      case UNSIGNED32 -> new Value.Int(Integer.toUnsignedLong(int32(from)));
      case UNSIGNED64 -> Value.unsigned(int64(from));
      case FLOAT -> new Value.Float32(Float.intBitsToFloat(int32(from)));
      case FLOAT_AS_DOUBLE -> new Value.Float64(Float.intBitsToFloat(int32(from)));
      case DOUBLE -> new Value.Float64(Double.longBitsToDouble(int64(from)));
      case DECIMAL32 -> Value.number(int32(from), scale);
      case DECIMAL64 -> Value.number(int64(from), scale);
      case DECIMAL_BYTES -> decimal(from, to);
      case TEXT -> new Value.Text(Arrays.copyOfRange(bytes, from, to));
      case BYTES -> new Value.Bytes(Arrays.copyOfRange(bytes, from, to));
      case UUID -> new Value.Uuid(new UUID(bigEndian(from), bigEndian(from + Long.BYTES)));
      case DATE -> new Value.Date(int32(from));
      case TIME_MILLIS -> new Value.Time(int32(from) * 1_000_000L);
      case TIME_MICROS -> new Value.Time(int64(from) * 1000);
      case TIME_NANOS -> new Value.Time(int64(from));
      case TIMESTAMP_MILLIS -> timestamp(0, int64(from), 1000);
      case TIMESTAMP_MICROS -> Value.Timestamp.ofMicros(int64(from));
      case TIMESTAMP_NANOS -> timestamp(0, int64(from), BILLION);
      case INT96 -> timestamp(int32(from + 8) - JULIAN_DAY_OF_1970, int64(from), BILLION);
    };
  }

  private Value decimal(int from, int to) {
    long unscaled = bytes[from];
    for (int i = from + 1; i < to; i++) {
      if (unscaled << Byte.SIZE >> Byte.SIZE != unscaled) {
        return Value.number(new BigDecimal(new BigInteger(bytes, from, to - from), scale));
      }
      unscaled = (unscaled << Byte.SIZE) | (bytes[i] & 0xff);
    }
    return Value.number(unscaled, scale);
  }

  private static Value timestamp(long epochDay, long units, long unitsPerSecond) {
    return new Value.Timestamp(
        epochDay * 86_400 + Math.floorDiv(units, unitsPerSecond),
        (int) (Math.floorMod(units, unitsPerSecond) * (BILLION / unitsPerSecond)));
  }

  private int int32(int at) {
    return (int) INT.get(bytes, at);
  }

  private long int64(int at) {
    return (long) LONG.get(bytes, at);
  }

  private long bigEndian(int at) {
    return Long.reverseBytes(int64(at));
  }
}
