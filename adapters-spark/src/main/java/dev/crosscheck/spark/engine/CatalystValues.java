package dev.crosscheck.spark.engine;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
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

  /** Converts one column's values, on any machine. */
  interface Converter extends Serializable {
    @Nullable Object toCatalyst(Value value);
  }

  static Converter converter(ColumnType type) {
    Converter present =
        switch (type.family()) {
          case ARRAY -> array(converter(type.element()));
          case STRUCT ->
              struct(
                  Names.of(type.children()),
                  type.children().stream().map(field -> converter(field.type())).toList());
          default -> scalar(SparkType.of(type));
        };
    return value -> value == Value.NULL ? null : present.toCatalyst(value);
  }

  private static Converter array(Converter element) {
    return value -> {
      if (value instanceof Value.Array array) {
        return new GenericArrayData(array.elements().stream().map(element::toCatalyst).toArray());
      }
      throw new DoesNotFit();
    };
  }

  private static Converter struct(List<String> names, List<Converter> fields) {
    return value -> {
      if (value instanceof Value.Struct struct) {
        return new GenericInternalRow(
            IntStream.range(0, names.size())
                .mapToObj(i -> fields.get(i).toCatalyst(struct.field(names.get(i))))
                .toArray());
      }
      throw new DoesNotFit();
    };
  }

  private static Converter scalar(SparkType type) {
    return value -> {
      Object held = type.represent(value);
      if (held == null) {
        throw new DoesNotFit();
      } else if (held instanceof BigDecimal number) {
        return Decimal.apply(number, type.precision(), type.scale());
      }
      return type.kind() == SparkType.Kind.TEXT ? UTF8String.fromBytes((byte[]) held) : held;
    };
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
