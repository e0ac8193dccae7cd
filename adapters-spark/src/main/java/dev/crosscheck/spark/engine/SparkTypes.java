package dev.crosscheck.spark.engine;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Column types as Spark SQL sees them, and back. */
final class SparkTypes {
  static final int MOST_DIGITS = 38;
  private static final int SCALE_WHERE_IT_VARIES = 18;

  private SparkTypes() {}

  /** A type that Spark lacks, such as a time or a UUID, is its text. */
  static DataType of(ColumnType type) {
    return switch (type.family()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case INTEGER, BITS -> ofInteger(type.name().toLowerCase(Locale.ROOT));
      case DECIMAL ->
          DataTypes.createDecimalType(
              MOST_DIGITS,
              type.scale() < 0 ? SCALE_WHERE_IT_VARIES : Math.min(MOST_DIGITS, type.scale()));
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case BYTES, GEOMETRY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampType;
      case ARRAY -> DataTypes.createArrayType(of(type.element()));
      case STRUCT -> structOf(type.children());
      default -> DataTypes.StringType;
    };
  }

  // Some functions, such as date_add, refuse a 64-bit integer.
  private static DataType ofInteger(String name) {
    if (name.matches("bigint.* unsigned.*|bit\\(64\\)")) {
      return DataTypes.createDecimalType(20, 0);
    }
    return name.matches("(tiny|small|medium)int.*|int[24]?(\\(\\d+\\))?|year")
        ? DataTypes.IntegerType
        : DataTypes.LongType;
  }

  static StructType structOf(List<Column> columns) {
    return DataTypes.createStructType(
        columns.stream()
            .map(column -> DataTypes.createStructField(column.name(), of(column.type()), true))
            .toArray(StructField[]::new));
  }

  static ColumnType columnType(DataType type) {
    if (type instanceof DecimalType decimal) {
      return ColumnType.of(Family.DECIMAL, type.simpleString(), decimal.scale());
    } else if (type instanceof ArrayType array) {
      return ColumnType.arrayOf(columnType(array.elementType()));
    } else if (type instanceof StructType struct) {
      return ColumnType.structOf(
          Stream.of(struct.fields())
              .map(field -> new Column(field.name(), columnType(field.dataType())))
              .toList());
    }
    return ColumnType.of(
        switch (type.typeName()) {
          case "boolean" -> Family.BOOLEAN;
          case "byte", "short", "integer", "long" -> Family.INTEGER;
          case "float" -> Family.FLOAT;
          case "double" -> Family.DOUBLE;
          case "string" -> Family.TEXT;
          case "binary" -> Family.BYTES;
          case "date" -> Family.DATE;
          case "timestamp", "timestamp_ntz" -> Family.TIMESTAMP;
          case "void" -> Family.ANY;
          default ->
              throw new CheckException(
                  "its result is " + type.simpleString() + ", which no rule compares; cast it");
        });
  }
}
