package dev.crosscheck.domain.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.value.Limits;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * Writes values as bytes that are tagged and length-prefixed, so that two rows have the same bytes
 * exactly if they have the same values.
 */
public final class ValueEncoder {
  private static final int DIGITS_OF_A_LONG = 18;

  private ValueEncoder() {}

  public static void writeAll(List<Value> values, ByteWriter out) {
    for (Value value : values) {
      write(value, out);
    }
  }

  // The commonest kinds are apart from the rest, so that the compiler inlines them.
  public static void write(Value value, ByteWriter out) {
    if (value instanceof Value.Int number) {
      out.writeInteger(number.value());
    } else if (value instanceof Value.Text text) {
      writeString(Tag.TEXT, text.bytes(), out);
    } else if (value instanceof Value.Timestamp at) {
      out.writeByte(Tag.TIMESTAMP);
      out.writeCount(at.nano());
      out.writeInteger(at.epochSecond());
    } else if (value instanceof Value.Null) {
      out.writeByte(value == Value.NULL ? Tag.NULL : Tag.JSON_NULL);
    } else {
      writeOther(value, out, 0);
    }
  }

  private static void writeOther(Value value, ByteWriter out, int depth) {
    if (value instanceof Value.Decimal number) {
      writeDecimal(number.value(), out);
    } else if (value instanceof Value.Float64 number) {
      out.writeByte(Tag.FLOAT64);
      out.writeLong(Double.doubleToLongBits(number.value()));
    } else if (value instanceof Value.Date date) {
      out.writeByte(Tag.DATE);
      out.writeInteger(date.epochDay());
    } else if (value instanceof Value.Json json) {
      writeString(Tag.JSON, json.bytes(), out);
    } else if (value instanceof Value.Bool bool) {
      out.writeByte(bool.value() ? Tag.TRUE : Tag.FALSE);
    } else if (value instanceof Value.Bytes bytes) {
      writeString(Tag.BYTES, bytes.bytes(), out);
    } else if (value instanceof Value.ObjectId id) {
      writeString(Tag.OBJECT_ID, id.bytes(), out);
    } else if (value instanceof Value.Float32 number) {
      out.writeByte(Tag.FLOAT32);
      out.writeInteger(Float.floatToIntBits(number.value()));
    } else if (value instanceof Value.Uuid uuid) {
      out.writeByte(Tag.UUID);
      out.writeLong(uuid.value().getMostSignificantBits());
      out.writeLong(uuid.value().getLeastSignificantBits());
    } else if (value instanceof Value.OffCalendar date) {
      writeString(Tag.OFF_CALENDAR, date.text().getBytes(UTF_8), out);
    } else if (value instanceof Value.Time time) {
      out.writeByte(Tag.TIME);
      out.writeInteger(time.nanos());
    } else if (value instanceof Value.Interval span) {
      out.writeByte(Tag.INTERVAL);
      out.writeInteger(span.months());
      out.writeInteger(span.days());
      out.writeInteger(span.nanos());
    } else {
      writeNested(value, out, depth);
    }
  }

  private static void writeNested(Value value, ByteWriter out, int depth) {
    if (depth > Limits.NESTING) {
      throw Limits.nestedTooDeeply();
    }
    if (value instanceof Value.Array array) {
      out.writeByte(Tag.ARRAY);
      out.writeCount(array.elements().size());
      array.elements().forEach(element -> writeOther(element, out, depth + 1));
    } else if (value instanceof Value.Struct struct) {
      Map<String, Value> fields = struct.present();
      out.writeByte(Tag.STRUCT);
      out.writeCount(fields.size());
      fields.forEach(
          (name, field) -> {
            out.writeBytes(name.getBytes(UTF_8));
            writeOther(field, out, depth + 1);
          });
    } else if (value instanceof Value.Tagged tagged) {
      writeString(Tag.TAGGED, tagged.tag().getBytes(UTF_8), out);
      writeOther(tagged.content(), out, depth + 1);
    } else {
      write(value, out);
    }
  }

  private static void writeDecimal(BigDecimal number, ByteWriter out) {
    if (number.precision() <= DIGITS_OF_A_LONG) {
      out.writeByte(Tag.SMALL_DECIMAL);
      out.writeInteger(number.scaleByPowerOfTen(number.scale()).longValue());
    } else {
      writeString(Tag.LARGE_DECIMAL, number.unscaledValue().toByteArray(), out);
    }
    out.writeInteger(number.scale());
  }

  private static void writeString(int tag, byte[] bytes, ByteWriter out) {
    if (bytes.length > Limits.VALUE_BYTES) {
      throw Limits.valueTooLarge();
    }
    out.writeByte(tag);
    out.writeBytes(bytes);
  }
}
