package dev.crosscheck.spark.postgresql;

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
import dev.crosscheck.testing.PostgreSqlServer;
import java.math.BigDecimal;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("server")
class PostgreSqlTypesTest {
  private static final PostgreSqlFixture DATABASE = PostgreSqlFixture.on(PostgreSqlServer.shared());
  private static final String LOW = "10000000-0000-4000-8000-000000000001";
  private static final String HIGH = "f0000000-0000-4000-8000-000000000003";

  @BeforeAll
  static void createTypes() {
    DATABASE.execute(
        "CREATE TYPE metal AS ENUM ('zinc', 'iron', 'gold')",
        "CREATE DOMAIN price AS numeric(8,2) CHECK (VALUE > 0)",
        "CREATE TYPE place AS (city text, zip int)",
        "CREATE EXTENSION hstore",
        "ALTER DATABASE " + DATABASE.database() + " SET bytea_output = 'escape'",
        "ALTER DATABASE " + DATABASE.database() + " SET extra_float_digits = -5");
  }

  static Stream<TypeCase> types() {
    return Stream.of(
        type("boolean", Family.BOOLEAN)
            .reads("true", new Value.Bool(true))
            .reads("false", new Value.Bool(false))
            .asKey(),
        type("smallint", Family.INTEGER).reads("-32768", -32_768).reads("0", 0).asKey(),
        type("bigint", Family.INTEGER)
            .reads("-9223372036854775808", Long.MIN_VALUE)
            .reads("999999999999999999", 999_999_999_999_999_999L)
            .asKey(),
        type("numeric", Family.DECIMAL)
            .reads("'NaN'", Double.NaN)
            .reads("'-Infinity'", Double.NEGATIVE_INFINITY)
            .reads("'Infinity'", Double.POSITIVE_INFINITY)
            .reads("-0.50", new BigDecimal("-0.5"))
            .reads("100.00", 100)
            .reads("1e-400", new BigDecimal("1e-400"))
            .reads("1e400", new BigDecimal("1e400"))
            .asKey(),
        type("price", Family.DECIMAL).reads("1.5", new BigDecimal("1.5")).reads("2", 2).asKey(),
        type("money", Family.DECIMAL).reads("-1234.56", new BigDecimal("-1234.56")),
        type("real", Family.FLOAT).reads("1.2345678", new Value.Float32(1.2345678f)),
        type("float8", Family.DOUBLE)
            .reads("'NaN'", Double.NaN)
            .reads("'-0'", 0.0)
            .reads("0.30000000000000004", 0.1 + 0.2),
        type("bit(12)", Family.BITS).reads("B'101010111100'", 0xABC),
        type("varbit", Family.TEXT).reads("B'01'", "01"),
        type("char(6)", Family.PADDED_TEXT)
            .reads("'ab'", "ab")
            .reads("' ef'", " ef")
            .reads("E'ab\\t'", "ab\t")
            .asKey(),
        type("varchar(6) COLLATE \"und-x-icu\"", Family.TEXT)
            .reads("'ok '", "ok ")
            .reads("'OK'", "OK")
            .reads("'ok'", "ok")
            .reads("'😀'", "😀")
            .reads("''", "")
            .asKey(),
        type("metal", Family.TEXT)
            .reads("'zinc'", "zinc")
            .reads("'gold'", "gold")
            .reads("'iron'", "iron")
            .asWalkedKey(),
        type("inet", Family.TEXT)
            .reads("'10.0.0.9'", "10.0.0.9")
            .reads("'10.0.0.10/8'", "10.0.0.10/8")
            .asWalkedKey(),
        type("int4range", Family.TEXT).reads("'[1,3]'", "[1,4)"),
        type("json", Family.JSON).reads("'{ \"a\" : 1 }'", json("{ \"a\" : 1 }")),
        type("jsonb", Family.JSON).reads("'null'", json("null")),
        type("hstore", Family.JSON).reads("'a=>1'", json("{\"a\": \"1\"}")),
        type("place", Family.JSON).reads("'(서울,1)'", json("{\"city\":\"서울\",\"zip\":1}")),
        type("bytea", Family.BYTES)
            .reads("'\\x00ff5c'", bytes("00ff5c"))
            .reads("''", bytes(""))
            .asKey(),
        type("uuid", Family.UUID)
            .reads("'" + LOW + "'", new Value.Uuid(UUID.fromString(LOW)))
            .reads("'" + HIGH + "'", new Value.Uuid(UUID.fromString(HIGH)))
            .asKey(),
        type("date", Family.DATE)
            .reads("'-infinity'", date("-infinity"))
            .reads("'infinity'", date("infinity"))
            .reads("'0044-03-15 BC'", date("-0043-03-15"))
            .reads("'1582-10-10'", date("1582-10-10"))
            .reads("'5874897-12-31'", date("5874897-12-31"))
            .asKey(),
        type("timestamp", Family.TIMESTAMP)
            .reads("'1988-05-08 02:30'", moment("1988-05-08T02:30"))
            .reads("'0001-12-31 23:59:59.5 BC'", moment("0000-12-31T23:59:59.5"))
            .reads("'infinity'", moment("infinity"))
            .asKey(),
        type("timestamptz", Family.TIMESTAMP)
            .reads("'2024-01-01 10:00:00.000001+09'", moment("2024-01-01T01:00:00.000001"))
            .reads("'0044-03-15 12:00Z BC'", moment("-0043-03-15T12:00"))
            .asKey(),
        type("time", Family.TIME)
            .reads("'07:15:42.123456'", time("07:15:42.123456"))
            .reads("'24:00'", time("24:00:00"))
            .asKey(),
        type("timetz", Family.TIME).reads("'01:00+05:30'", time("19:30:00")),
        type("interval", Family.INTERVAL)
            .reads(
                "'1 year 2 months -3 days 00:00:01.5'", new Value.Interval(14, -3, 1_500_000_000))
            .reads("'-0.5 seconds'", new Value.Interval(0, 0, -500_000_000))
            .reads("'-61.5 seconds'", new Value.Interval(0, 0, -61_500_000_000L))
            .reads("'0'", new Value.Interval(0, 0, 0)),
        type("text[]", Family.ARRAY)
            .reads(
                "ARRAY['a,b', NULL, 'NULL', '', 'q\"\\{', '한']",
                array("a,b", null, "NULL", "", "q\"\\{", "한"))
            .reads("'{}'", array()),
        type("int[]", Family.ARRAY)
            .reads("'{{1,2},{3,NULL}}'", array(array(1, 2), array(3, null)))
            .reads("'[0:1]={7,8}'", array(7, 8)),
        type("price[]", Family.ARRAY).reads("'{1.50}'", array(new BigDecimal("1.5"))),
        type("bytea[]", Family.ARRAY).reads("ARRAY['\\x00ff'::bytea]", array(bytes("00ff"))),
        type("timestamptz[]", Family.ARRAY)
            .reads(
                "'{1582-10-10 01:00Z,infinity}'",
                array(moment("1582-10-10T01:00"), moment("infinity"))));
  }

  @ParameterizedTest
  @MethodSource("types")
  void readsExactly(TypeCase type) {
    type.verify(DATABASE);
  }
}
