package dev.crosscheck.spark.files;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.shaded.org.apache.orc.TypeDescription;
import org.apache.iceberg.shaded.org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.iceberg.shaded.org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.iceberg.shaded.org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.iceberg.shaded.org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.iceberg.shaded.org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.iceberg.shaded.org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.iceberg.util.UUIDUtil;

/** What the values of an ORC column mean. */
enum OrcDecoding {
  BOOLEAN(Family.BOOLEAN),
  INTEGER(Family.INTEGER),
  FLOAT(Family.FLOAT),
  DOUBLE(Family.DOUBLE),
  DECIMAL(Family.DECIMAL),
  TEXT(Family.TEXT),
  BYTES(Family.BYTES),
  UUID(Family.UUID),
  DATE(Family.DATE),
  TIME(Family.TIME),
  TIMESTAMP(Family.TIMESTAMP),
  TIMESTAMP_MICROS(Family.TIMESTAMP);

  private final Family family;

  OrcDecoding(Family family) {
    this.family = family;
  }

  /** Iceberg and Spark mark the types that ORC lacks with attributes. */
  static Optional<OrcDecoding> of(TypeDescription type) {
    if ("UUID".equals(type.getAttributeValue("iceberg.binary-type"))) {
      return Optional.of(UUID);
    } else if ("TIME".equals(type.getAttributeValue("iceberg.long-type"))) {
      return Optional.of(TIME);
    } else if ("timestamp_ntz".equals(type.getAttributeValue("spark.sql.catalyst.type"))) {
      return Optional.of(TIMESTAMP_MICROS);
    }
    return Optional.ofNullable(
        switch (type.getCategory()) {
          case BOOLEAN -> BOOLEAN;
          case BYTE, SHORT, INT, LONG -> INTEGER;
          case FLOAT -> FLOAT;
          case DOUBLE -> DOUBLE;
          case DECIMAL -> DECIMAL;
          case STRING, VARCHAR, CHAR -> TEXT;
          case BINARY -> BYTES;
          case DATE -> DATE;
          case TIMESTAMP, TIMESTAMP_INSTANT -> TIMESTAMP;
          default -> null;
        });
  }

  ColumnType type() {
    return ColumnType.of(family);
  }

  Value read(ColumnVector column, int row) {
    int at = column.isRepeating ? 0 : row;
    if (!column.noNulls && column.isNull[at]) {
      return Value.NULL;
    }
    return switch (this) {
      case BOOLEAN -> new Value.Bool(integer(column, at) != 0);
      case INTEGER -> new Value.Int(integer(column, at));
      case FLOAT -> new Value.Float32((float) ((DoubleColumnVector) column).vector[at]);
      case DOUBLE -> new Value.Float64(((DoubleColumnVector) column).vector[at]);
      case DECIMAL ->
          Value.number(
              ((DecimalColumnVector) column).vector[at].getHiveDecimal().bigDecimalValue());
      case TEXT -> new Value.Text(bytes(column, at));
      case BYTES -> new Value.Bytes(bytes(column, at));
      case UUID -> new Value.Uuid(UUIDUtil.convert(bytes(column, at)));
      case DATE -> new Value.Date(integer(column, at));
      case TIME -> new Value.Time(integer(column, at) * 1000);
      case TIMESTAMP -> {
        TimestampColumnVector times = (TimestampColumnVector) column;
        yield new Value.Timestamp(Math.floorDiv(times.time[at], 1000), times.nanos[at]);
      }
      case TIMESTAMP_MICROS -> Value.Timestamp.ofMicros(integer(column, at));
    };
  }

  private static long integer(ColumnVector column, int at) {
    return ((LongColumnVector) column).vector[at];
  }

  private static byte[] bytes(ColumnVector column, int at) {
    BytesColumnVector strings = (BytesColumnVector) column;
    int start = strings.start[at];
    return Arrays.copyOfRange(strings.vector[at], start, start + strings.length[at]);
  }
}
