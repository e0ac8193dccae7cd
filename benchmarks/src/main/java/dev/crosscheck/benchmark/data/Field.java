package dev.crosscheck.benchmark.data;

import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** A generated column, with its type in each store. */
public record Field(String name, String mysql, String postgresql, Type iceberg) {
  static Field integer(String name) {
    return new Field(name, "INT", "integer", Types.IntegerType.get());
  }

  static Field bigint(String name) {
    return new Field(name, "BIGINT", "bigint", Types.LongType.get());
  }

  static Field money(String name) {
    return new Field(name, "DECIMAL(12,2)", "numeric(12,2)", Types.DecimalType.of(12, 2));
  }

  static Field real(String name) {
    return new Field(name, "DOUBLE", "double precision", Types.DoubleType.get());
  }

  static Field flag(String name) {
    return new Field(name, "TINYINT(1)", "boolean", Types.BooleanType.get());
  }

  static Field varchar(String name, int length) {
    String type = "VARCHAR(" + length + ")";
    return new Field(name, type, type, Types.StringType.get());
  }

  static Field text(String name) {
    return new Field(name, "TEXT", "text", Types.StringType.get());
  }

  static Field date(String name) {
    return new Field(name, "DATE", "date", Types.DateType.get());
  }

  static Field wallClock(String name) {
    return new Field(name, "DATETIME(6)", "timestamp(6)", Types.TimestampType.withoutZone());
  }

  static Field instant(String name) {
    return new Field(name, "TIMESTAMP(3) NULL", "timestamptz(3)", Types.TimestampType.withZone());
  }

  static Field json(String name) {
    return new Field(name, "JSON", "jsonb", Types.StringType.get());
  }

  static Field blob(String name) {
    return new Field(name, "MEDIUMBLOB", "bytea", Types.BinaryType.get());
  }

  Field required() {
    return new Field(name, mysql + " NOT NULL", postgresql + " NOT NULL", iceberg);
  }

  public boolean isBinary() {
    return iceberg.typeId() == Type.TypeID.BINARY;
  }
}
