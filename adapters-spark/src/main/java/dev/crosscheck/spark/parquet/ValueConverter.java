package dev.crosscheck.spark.parquet;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.shaded.org.apache.parquet.column.ColumnReader;
import org.apache.iceberg.shaded.org.apache.parquet.column.Dictionary;
import org.apache.iceberg.shaded.org.apache.parquet.io.api.Binary;
import org.apache.iceberg.shaded.org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.PrimitiveType;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Makes values of what Parquet's reader decodes, and of a dictionary's entries only once. */
final class ValueConverter extends PrimitiveConverter {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private final PrimitiveType type;
  private final Decoding decoding;
  private final int scale;
  private @Nullable Dictionary dictionary;
  private Value[] entries = {};
  private Value last = Value.NULL;

  ValueConverter(PrimitiveType type, Decoding decoding) {
    this.type = type;
    this.decoding = decoding;
    scale =
        type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal
            ? decimal.getScale()
            : 0;
  }

  Value read(ColumnReader reader) {
    reader.writeCurrentValueToConverter();
    return last;
  }

  /** A lone value, as statistics hold it. */
  Value of(Object stored) {
    if (stored instanceof Binary bytes) {
      addBinary(bytes);
    } else if (stored instanceof Boolean bool) {
      addBoolean(bool);
    } else if (stored instanceof Float number) {
      addFloat(number);
    } else if (stored instanceof Double number) {
      addDouble(number);
    } else {
      addLong(((Number) stored).longValue());
    }
    return last;
  }

  @Override
  public boolean hasDictionarySupport() {
    return true;
  }

  @Override
  public void setDictionary(Dictionary dictionary) {
    this.dictionary = dictionary;
    entries = new Value[dictionary.getMaxId() + 1];
  }

  @Override
  public void addValueFromDictionary(int id) {
    if (entries[id] == null) {
      entries[id] = of(entry(requireNonNull(dictionary), id));
    }
    last = entries[id];
  }

  private Object entry(Dictionary from, int id) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> from.decodeToBoolean(id);
      case INT32 -> from.decodeToInt(id);
      case INT64 -> from.decodeToLong(id);
      case FLOAT -> from.decodeToFloat(id);
      case DOUBLE -> from.decodeToDouble(id);
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> from.decodeToBinary(id);
    };
  }

  @Override
  public void addBoolean(boolean value) {
    last = new Value.Bool(value);
  }

  @Override
  public void addFloat(float value) {
    last = decoding == Decoding.FLOAT ? new Value.Float32(value) : new Value.Float64(value);
  }

  @Override
  public void addDouble(double value) {
    last = new Value.Float64(value);
  }

  @Override
  public void addInt(int value) {
    addLong(value);
  }

  @Override
  public void addLong(long value) {
    last =
        switch (decoding) {
          case UNSIGNED32 -> new Value.Int(Integer.toUnsignedLong((int) value));
          case UNSIGNED64 -> Value.unsigned(value);
          case DECIMAL32, DECIMAL64 -> Value.number(value, scale);
          case DATE -> new Value.Date(value);
          case TIME_MILLIS -> new Value.Time(value * 1_000_000);
          case TIME_MICROS -> new Value.Time(value * 1000);
          case TIME_NANOS -> new Value.Time(value);
          case TIMESTAMP_MILLIS -> Value.Timestamp.of(Instant.ofEpochMilli(value));
          case TIMESTAMP_MICROS -> Value.Timestamp.ofMicros(value);
          case TIMESTAMP_NANOS -> Value.Timestamp.of(Instant.ofEpochSecond(0, value));
          default -> new Value.Int(value);
        };
  }

  @Override
  public void addBinary(Binary value) {
    byte[] bytes = value.getBytes();
    last =
        switch (decoding) {
          case TEXT -> new Value.Text(bytes);
          case DECIMAL_BYTES -> Value.number(new BigDecimal(new BigInteger(bytes), scale));
          case UUID -> new Value.Uuid(UUIDUtil.convert(bytes));
          case INT96 -> julian(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
          default -> new Value.Bytes(bytes);
        };
  }

  private static Value julian(ByteBuffer nanosThenDay) {
    long nanos = nanosThenDay.getLong();
    long seconds = TimeUnit.DAYS.toSeconds(nanosThenDay.getInt() - JULIAN_DAY_OF_1970);
    return Value.Timestamp.of(Instant.ofEpochSecond(seconds, nanos));
  }
}
