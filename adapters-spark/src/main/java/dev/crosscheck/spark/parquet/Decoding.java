package dev.crosscheck.spark.parquet;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.iceberg.shaded.org.apache.parquet.schema.PrimitiveType;

/** What the bytes of a Parquet value mean. */
public enum Decoding {
  BOOLEAN(Family.BOOLEAN, 0),
  INT32(Family.INTEGER, 0),
  INT64(Family.INTEGER, 0),
  UNSIGNED32(Family.INTEGER, 0),
  UNSIGNED64(Family.INTEGER, 0),
  FLOAT(Family.FLOAT, 0),
  FLOAT_AS_DOUBLE(Family.DOUBLE, 0),
  DOUBLE(Family.DOUBLE, 0),
  DECIMAL32(Family.DECIMAL, -1),
  DECIMAL64(Family.DECIMAL, -1),
  DECIMAL_BYTES(Family.DECIMAL, -1),
  TEXT(Family.TEXT, 0),
  BYTES(Family.BYTES, 0),
  UUID(Family.UUID, 0),
  DATE(Family.DATE, 0),
  TIME_MILLIS(Family.TIME, 3),
  TIME_MICROS(Family.TIME, 6),
  TIME_NANOS(Family.TIME, 9),
  TIMESTAMP_MILLIS(Family.TIMESTAMP, 3),
  TIMESTAMP_MICROS(Family.TIMESTAMP, 6),
  TIMESTAMP_NANOS(Family.TIMESTAMP, 9),
  /** The timestamp that Spark writes by default. */
  INT96(Family.TIMESTAMP, 6);

  private final Family family;
  private final int scale;

  Decoding(Family family, int scale) {
    this.family = family;
    this.scale = scale;
  }

  public ColumnType type() {
    return ColumnType.of(family, ColumnType.of(family).name(), scale);
  }

  /** By the file's own word; empty for the few types that this package does not read. */
  public static Optional<Decoding> of(PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    Decoding plain =
        switch (type.getPrimitiveTypeName()) {
          case BOOLEAN -> BOOLEAN;
          case INT32 -> INT32;
          case INT64 -> INT64;
          case INT96 -> INT96;
          case FLOAT -> FLOAT;
          case DOUBLE -> DOUBLE;
          case BINARY, FIXED_LEN_BYTE_ARRAY -> BYTES;
        };
    if (meaning == null) {
      return Optional.of(plain);
    } else if (meaning instanceof StringLogicalTypeAnnotation
        || meaning instanceof EnumLogicalTypeAnnotation
        || meaning instanceof JsonLogicalTypeAnnotation) {
      return Optional.of(TEXT);
    } else if (meaning instanceof IntLogicalTypeAnnotation integer) {
      return Optional.of(integer.isSigned() ? plain : plain == INT32 ? UNSIGNED32 : UNSIGNED64);
    } else if (meaning instanceof DecimalLogicalTypeAnnotation) {
      return Optional.of(plain == INT32 ? DECIMAL32 : plain == INT64 ? DECIMAL64 : DECIMAL_BYTES);
    } else if (meaning instanceof DateLogicalTypeAnnotation) {
      return Optional.of(DATE);
    } else if (meaning instanceof TimeLogicalTypeAnnotation time) {
      return Optional.of(valueOf("TIME_" + time.getUnit().name()));
    } else if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
      return Optional.of(valueOf("TIMESTAMP_" + timestamp.getUnit().name()));
    }
    return meaning instanceof UUIDLogicalTypeAnnotation ? Optional.of(UUID) : Optional.empty();
  }
}
