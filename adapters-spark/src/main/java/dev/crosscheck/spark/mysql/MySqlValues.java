package dev.crosscheck.spark.mysql;

import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.protocol.InternalDate;
import com.mysql.cj.protocol.InternalTime;
import com.mysql.cj.protocol.InternalTimestamp;
import com.mysql.cj.result.Field;
import com.mysql.cj.result.ValueFactory;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Makes one column's values of what the driver decodes, with no zone, calendar or setting. */
final class MySqlValues implements ValueFactory<Value> {
  private final Family family;

  MySqlValues(Family family) {
    this.family = family;
  }

  @Override
  public Value createFromNull() {
    return Value.NULL;
  }

  @Override
  public Value createFromLong(long number) {
    return new Value.Int(number);
  }

  @Override
  public Value createFromYear(long year) {
    return new Value.Int(year);
  }

  @Override
  public Value createFromBigInteger(BigInteger number) {
    return Value.number(new BigDecimal(number));
  }

  @Override
  public Value createFromBigDecimal(BigDecimal number) {
    return Value.number(number);
  }

  @Override
  public Value createFromDouble(double number) {
    return family == Family.FLOAT && (float) number == number
        ? new Value.Float32((float) number)
        : new Value.Float64(number);
  }

  @Override
  public Value createFromBit(byte[] bytes, int offset, int length) {
    long bits = 0;
    for (int i = offset; i < offset + length; i++) {
      bits = (bits << Byte.SIZE) | Byte.toUnsignedLong(bytes[i]);
    }
    return Value.unsigned(bits);
  }

  @Override
  public Value createFromBytes(byte[] bytes, int offset, int length, Field field) {
    // The driver reuses its buffer for the next row.
    byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
    return switch (family) {
      case TEXT, PADDED_TEXT -> new Value.Text(copy);
      case JSON -> new Value.Json(copy);
      case ARRAY -> vector(copy);
      default -> new Value.Bytes(copy);
    };
  }

  @Override
  public Value createFromDate(InternalDate date) {
    return TemporalText.midnightAsDate(
        TemporalText.timestamp(date.getYear(), date.getMonth(), date.getDay(), LocalTime.MIDNIGHT));
  }

  @Override
  public Value createFromDatetime(InternalTimestamp at) {
    LocalTime clock = LocalTime.of(at.getHours(), at.getMinutes(), at.getSeconds(), at.getNanos());
    return TemporalText.timestamp(at.getYear(), at.getMonth(), at.getDay(), clock);
  }

  @Override
  public Value createFromTimestamp(InternalTimestamp at) {
    return createFromDatetime(at);
  }

  @Override
  public Value createFromTime(InternalTime time) {
    long seconds = Math.abs(time.getHours()) * 3600L + time.getMinutes() * 60L + time.getSeconds();
    long nanos = TimeUnit.SECONDS.toNanos(seconds) + time.getNanos();
    return new Value.Time(time.isNegative() ? -nanos : nanos);
  }

  @Override
  public String getTargetTypeName() {
    return Value.class.getName();
  }

  @Override
  public void setPropertySet(PropertySet settings) {}

  private static Value vector(byte[] bytes) {
    FloatBuffer floats = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    return new Value.Array(
        IntStream.range(0, floats.limit())
            .<Value>mapToObj(i -> new Value.Float32(floats.get(i)))
            .toList());
  }
}
