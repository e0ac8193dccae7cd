package dev.crosscheck.spark.engine;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Column types as Spark SQL sees them, and back. */
final class SparkTypes {

  private SparkTypes() {}

  private static DataType of(ColumnType type) {
    if (type.is(Family.ARRAY)) {
      return DataTypes.createArrayType(of(type.element()));
    } else if (type.is(Family.STRUCT)) {
      return structOf(type.children());
    }
    SparkType scalar = SparkType.of(type);
    return switch (scalar.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case INT -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      case DECIMAL -> DataTypes.createDecimalType(scalar.precision(), scalar.scale());
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case BYTES -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampType;
      case TEXT -> DataTypes.StringType;
    };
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
