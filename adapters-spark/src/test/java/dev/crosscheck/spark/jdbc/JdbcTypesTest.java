package dev.crosscheck.spark.jdbc;

import static dev.crosscheck.spark.sql.TypeCase.array;
import static dev.crosscheck.spark.sql.TypeCase.bytes;
import static dev.crosscheck.spark.sql.TypeCase.date;
import static dev.crosscheck.spark.sql.TypeCase.json;
import static dev.crosscheck.spark.sql.TypeCase.moment;
import static dev.crosscheck.spark.sql.TypeCase.time;
import static dev.crosscheck.spark.sql.TypeCase.type;

import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.TypeCase;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JdbcTypesTest {
  private static final String ID = "f0000000-0000-4000-8000-000000000003";

  static Stream<TypeCase> standardTypes() {
    return Stream.of(
        type("BOOLEAN", Family.BOOLEAN).reads("FALSE", new Value.Bool(false)),
        type("BIGINT", Family.INTEGER)
            .reads("-9223372036854775808", Long.MIN_VALUE)
            .reads("0", 0)
            .asKey(),
        type("DECIMAL(40,20)", Family.DECIMAL)
            .reads("1e-20", new BigDecimal("1e-20"))
            .reads("1.50", new BigDecimal("1.5"))
            .asKey(),
        type("REAL", Family.FLOAT).reads("1.2345678", new Value.Float32(1.2345678f)),
        type("DOUBLE PRECISION", Family.DOUBLE).reads("0.1", 0.1).reads("0", 0.0),
        type("CHAR(4)", Family.PADDED_TEXT).reads("'ab'", "ab"),
        type("VARCHAR(4)", Family.TEXT)
            .reads("'ok '", "ok ")
            .reads("''", "")
            .reads("'😀'", "😀")
            .asKey(),
        type("CLOB", Family.TEXT).reads("'한'", "한"),
        type("ENUM('b', 'a')", Family.TEXT).reads("'a'", "a"),
        type("JSON", Family.JSON).reads("JSON '[1]'", json("[1]")),
        type("VARBINARY(4)", Family.BYTES)
            .reads("X'ff00'", bytes("ff00"))
            .reads("X'01'", bytes("01"))
            .asKey(),
        type("BLOB", Family.BYTES).reads("X'ff'", bytes("ff")),
        type("UUID", Family.UUID)
            .reads("'" + ID + "'", new Value.Uuid(UUID.fromString(ID)))
            .asKey(),
        type("DATE", Family.DATE)
            .reads("'1582-10-10'", date("1582-10-10"))
            .reads("'0001-01-01'", date("0001-01-01"))
            .asKey(),
        type("TIMESTAMP(9)", Family.TIMESTAMP)
            .reads("'1988-05-08 02:30:00.000000001'", moment("1988-05-08T02:30:00.000000001"))
            .asKey(),
        type("TIMESTAMP WITH TIME ZONE", Family.TIMESTAMP)
            .reads("'2024-01-01 10:00:00+09'", moment("2024-01-01T01:00")),
        type("TIME(6)", Family.TIME).reads("'07:15:42.123456'", time("07:15:42.123456")),
        type("INT ARRAY", Family.ARRAY).reads("ARRAY[1, NULL]", array(1, null)));
  }

  static Stream<TypeCase> oracleTypes() {
    return Stream.of(
        type("NUMBER", Family.DECIMAL)
            .reads("1.5", new BigDecimal("1.5"))
            .reads("1e37", new BigDecimal("1e37"))
            .asKey(),
        type("NUMBER(38)", Family.INTEGER)
            .reads("9".repeat(38), new BigInteger("9".repeat(38)))
            .reads("1", 1)
            .asKey(),
        type("DATE", Family.TIMESTAMP)
            .reads("TIMESTAMP '2024-03-01 10:20:30'", moment("2024-03-01T10:20:30"))
            .reads("DATE '2024-03-01'", moment("2024-03-01"))
            .asKey(),
        type("VARCHAR2(4)", Family.TEXT).reads("''", null).reads("' '", " "));
  }

  @ParameterizedTest
  @MethodSource("standardTypes")
  void readsStandardTypes(TypeCase type) {
    type.verify(H2Fixture.with("DATABASE_TO_LOWER=TRUE"));
  }

  @ParameterizedTest
  @MethodSource("oracleTypes")
  void readsOracleTypes(TypeCase type) {
    type.verify(H2Fixture.with("MODE=Oracle;DATABASE_TO_LOWER=TRUE"));
  }
}
