package dev.crosscheck.spark.engine;

import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Values as Spark's expressions take and give them. */
final class CatalystValues {
  private CatalystValues() {}

  /** Spark's type cannot hold the value exactly. */
  static final class DoesNotFit extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  static @Nullable Object toCatalyst(Value value, DataType type) {
    if (value == Value.NULL) {
      return null;
    } else if (type instanceof DecimalType decimal) {
      return toDecimal(Numbers.exact(value), decimal);
    } else if (type instanceof ArrayType array && value instanceof Value.Array list) {
      return new GenericArrayData(
          list.elements().stream()
              .map(element -> toCatalyst(element, array.elementType()))
              .toArray());
    } else if (type instanceof StructType struct && value instanceof Value.Struct fields) {
      return new GenericInternalRow(
          Stream.of(struct.fields())
              .map(field -> toCatalyst(fields.field(field.name()), field.dataType()))
              .toArray());
    }
    String name = type.typeName();
    if (name.equals("string")) {
      return value instanceof Value.Text text
          ? UTF8String.fromBytes(text.bytes())
          : UTF8String.fromString(ValueText.of(value));
    } else if (value instanceof Value.Int number && name.equals("long")) {
      return number.value();
    } else if (value instanceof Value.Int number
        && name.equals("integer")
        && (int) number.value() == number.value()) {
      return (int) number.value();
    } else if (value instanceof Value.Bool bool && name.equals("boolean")) {
      return bool.value();
    } else if (value instanceof Value.Float32 number && name.equals("float")) {
      return number.value();
    } else if (value instanceof Value.Float64 number && name.equals("double")) {
      return number.value();
    } else if (value instanceof Value.Bytes bytes && name.equals("binary")) {
      return bytes.bytes();
    } else if (value instanceof Value.Date date && name.equals("date")) {
      return Math.toIntExact(date.epochDay());
    } else if (value instanceof Value.Timestamp at
        && name.equals("timestamp")
        && at.nano() % 1000 == 0) {
      return Math.multiplyExact(at.epochSecond(), 1_000_000) + at.nano() / 1000;
    }
    throw new DoesNotFit();
  }

  private static Decimal toDecimal(@Nullable BigDecimal number, DecimalType type) {
    if (number == null
        || number.scale() > type.scale()
        || number.precision() - number.scale() > type.precision() - type.scale()) {
      throw new DoesNotFit();
    }
    return Decimal.apply(number, type.precision(), type.scale());
  }

  static Value fromCatalyst(@Nullable Object value, DataType type) {
    if (value == null) {
      return Value.NULL;
    } else if (value instanceof UTF8String text) {
      return new Value.Text(text.getBytes().clone());
    } else if (value instanceof Decimal number) {
      return Value.number(number.toJavaBigDecimal());
    } else if (value instanceof Boolean bool) {
      return new Value.Bool(bool);
    } else if (value instanceof Float number) {
      return new Value.Float32(number);
    } else if (value instanceof Double number) {
      return new Value.Float64(number);
    } else if (value instanceof byte[] bytes) {
      return new Value.Bytes(bytes);
    } else if (value instanceof ArrayData array) {
      DataType element = ((ArrayType) type).elementType();
      return new Value.Array(
          IntStream.range(0, array.numElements())
              .mapToObj(
                  i -> fromCatalyst(array.isNullAt(i) ? null : array.get(i, element), element))
              .toList());
    } else if (value instanceof InternalRow row) {
      return fromRow(row, ((StructType) type).fields());
    }
    long number = ((Number) value).longValue();
    return switch (type.typeName()) {
      case "date" -> new Value.Date(number);
      case "timestamp", "timestamp_ntz" -> Value.Timestamp.ofMicros(number);
      default -> new Value.Int(number);
    };
  }

  private static Value fromRow(InternalRow row, StructField[] fields) {
    Map<String, Value> values = new LinkedHashMap<>();
    for (int i = 0; i < fields.length; i++) {
      DataType type = fields[i].dataType();
      values.put(fields[i].name(), fromCatalyst(row.isNullAt(i) ? null : row.get(i, type), type));
    }
    return new Value.Struct(values);
  }
}
