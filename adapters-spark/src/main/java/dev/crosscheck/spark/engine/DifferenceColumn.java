package dev.crosscheck.spark.engine;

import static org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;

import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.math.BigDecimal;
import org.apache.iceberg.shaded.org.apache.parquet.example.data.Group;
import org.apache.iceberg.shaded.org.apache.parquet.io.api.Binary;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.iceberg.shaded.org.apache.parquet.schema.Type;
import org.apache.iceberg.shaded.org.apache.parquet.schema.Types;

/** A key column of the {@code differences} files, in the Parquet form of its Spark type. */
record DifferenceColumn(String name, SparkType type) implements Serializable {
  static DifferenceColumn of(Column key) {
    return new DifferenceColumn(key.name(), SparkType.of(key.type()));
  }

  DifferenceColumn asText() {
    return new DifferenceColumn(name, SparkType.TEXT);
  }

  Type field() {
    return (switch (type.kind()) {
          case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
          case INT -> Types.optional(PrimitiveTypeName.INT32);
          case LONG -> Types.optional(PrimitiveTypeName.INT64);
          case DECIMAL ->
              Types.optional(PrimitiveTypeName.BINARY)
                  .as(decimalType(type.scale(), type.precision()));
          case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT);
          case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
          case BYTES -> Types.optional(PrimitiveTypeName.BINARY);
          case DATE -> Types.optional(PrimitiveTypeName.INT32).as(dateType());
          case TIMESTAMP ->
              Types.optional(PrimitiveTypeName.INT64)
                  .as(timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS));
          case TEXT -> Types.optional(PrimitiveTypeName.BINARY).as(stringType());
        })
        .named(name);
  }

  boolean holds(Value value) {
    return value == Value.NULL || type.represent(value) != null;
  }

  void add(Value value, Group row, int place) {
    Object held = value == Value.NULL ? null : type.represent(value);
    if (held instanceof Boolean bool) {
      row.add(place, bool);
    } else if (held instanceof Integer number) {
      row.add(place, number);
    } else if (held instanceof Long number) {
      row.add(place, number);
    } else if (held instanceof Float number) {
      row.add(place, number);
    } else if (held instanceof Double number) {
      row.add(place, number);
    } else if (held instanceof BigDecimal number) {
      row.add(place, Binary.fromConstantByteArray(number.unscaledValue().toByteArray()));
    } else if (held instanceof byte[] bytes) {
      row.add(place, Binary.fromConstantByteArray(bytes));
    }
  }
}
