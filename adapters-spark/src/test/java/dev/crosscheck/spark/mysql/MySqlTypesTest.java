package dev.crosscheck.spark.mysql;

import static dev.crosscheck.spark.sql.TypeCase.array;
import static dev.crosscheck.spark.sql.TypeCase.bytes;
import static dev.crosscheck.spark.sql.TypeCase.json;
import static dev.crosscheck.spark.sql.TypeCase.type;

import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.TypeCase;
import dev.crosscheck.testing.MySqlServer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("server")
class MySqlTypesTest {
  private static final MySqlFixture DATABASE = MySqlFixture.on(MySqlServer.shared());
  private static final String WIDE =
      "123456789012345678901234567890123456789012345.00000000000000000001";
  private static final BigInteger ALL_BITS = new BigInteger("18446744073709551615");

  static Stream<TypeCase> types() {
    Stream<TypeCase> always =
        Stream.of(
            type("TINYINT(1)", Family.INTEGER).reads("-128", -128).reads("2", 2).asKey(),
            type("TINYINT UNSIGNED", Family.INTEGER).reads("255", 255).reads("0", 0).asKey(),
            type("SMALLINT UNSIGNED", Family.INTEGER).reads("65535", 65_535),
            type("MEDIUMINT", Family.INTEGER).reads("-8388608", -8_388_608),
            type("MEDIUMINT UNSIGNED", Family.INTEGER).reads("16777215", 16_777_215),
            type("INT(12) ZEROFILL", Family.INTEGER)
                .reads("4294967295", 4_294_967_295L)
                .reads("7", 7)
                .asKey(),
            type("BIGINT", Family.INTEGER)
                .reads("-9223372036854775808", Long.MIN_VALUE)
                .reads("9223372036854775806", Long.MAX_VALUE - 1)
                .reads("9223372036854775807", Long.MAX_VALUE)
                .asKey(),
            type("BIGINT UNSIGNED", Family.INTEGER)
                .reads("1", 1)
                .reads("10000000000000000000", BigInteger.TEN.pow(19))
                .reads("18446744073709551614", ALL_BITS.subtract(BigInteger.ONE))
                .reads("18446744073709551615", ALL_BITS)
                .asKey(),
            type("YEAR", Family.INTEGER)
                .reads("0", 0)
                .reads("1901", 1901)
                .reads("2000", 2000)
                .reads("2155", 2155)
                .asKey(),
            type("DECIMAL(65,20)", Family.DECIMAL)
                .reads("-1.50", new BigDecimal("-1.5"))
                .reads("0.00000000000000000001", new BigDecimal("1e-20"))
                .reads("7", 7)
                .reads(WIDE, new BigDecimal(WIDE))
                .reads(
                    WIDE.replaceFirst("1$", "2"), new BigDecimal(WIDE).add(new BigDecimal("1e-20")))
                .asKey(),
            type("FLOAT", Family.FLOAT)
                .reads("1.2345678", new Value.Float32(1.2345678f))
                .reads("16777216", new Value.Float32(16_777_216f)),
            type("DOUBLE", Family.DOUBLE)
                .reads("1.7976931348623157e308", Double.MAX_VALUE)
                .reads("0.1", 0.1),
            type("BIT(1)", Family.BITS).reads("1", 1),
            type("BIT(64)", Family.BITS).reads("0xABC", 0xABC).reads("~0", ALL_BITS),
            type("CHAR(6)", Family.PADDED_TEXT)
                .reads("'ab  '", "ab")
                .reads("' a'", " a")
                .reads("''", "")
                .asKey(),
            type("VARCHAR(6)", Family.TEXT)
                .reads("'ok '", "ok ")
                .reads("'ok'", "ok")
                .reads("'😀\\0'", "😀\0")
                .asKey(),
            type("VARCHAR(6) CHARSET latin1", Family.TEXT)
                .reads("'café€'", "café€")
                .reads("0x81", "\u0081")
                .asKey(),
            type("VARCHAR(6) CHARSET euckr", Family.TEXT)
                .reads("'한글'", "한글")
                .reads("'a'", "a")
                .asWalkedKey(),
            type("LONGTEXT", Family.TEXT).reads("REPEAT('한', 30000)", "한".repeat(30_000)),
            type("ENUM('zinc','2','1','it''s','😀')", Family.TEXT)
                .reads("'zinc'", "zinc")
                .reads("'1'", "1")
                .reads("'2'", "2")
                .reads("4", "it's")
                .reads("5", "😀")
                .reads("'invalid'", "")
                .asKey(),
            type("SET('a','bb','c')", Family.TEXT).reads("'c,a'", "a,c").reads("''", ""),
            type("JSON", Family.JSON)
                .reads("'{\"b\":\"한\",\"a\":1}'", json("{\"a\": 1, \"b\": \"한\"}"))
                .reads("'null'", json("null")),
            type("BINARY(3)", Family.BYTES)
                .reads("0x61", bytes("610000"))
                .reads("0xFFFE27", bytes("fffe27"))
                .reads("0xFFFF", bytes("ffff00"))
                .asKey(),
            type("VARBINARY(3)", Family.BYTES)
                .reads("''", bytes(""))
                .reads("0x00", bytes("00"))
                .reads("0xC328", bytes("c328"))
                .reads("0xC32820", bytes("c32820"))
                .asKey(),
            type("LONGBLOB", Family.BYTES)
                .reads("REPEAT(0xFF, 17000000)", bytes("ff".repeat(17_000_000))),
            type("POINT", Family.GEOMETRY)
                .reads(
                    "ST_GeomFromText('POINT(1 2)', 4326)",
                    bytes("e6100000" + "0101000000" + "0000000000000040" + "000000000000f03f")),
            moments(
                type("DATE", Family.DATE),
                TypeCase::date,
                "0000-00-00",
                "0000-01-01",
                "0001-01-01",
                "1582-10-10",
                "2020-00-15",
                "2021-02-30",
                "2021-03-01",
                "9999-12-31"),
            moments(
                type("DATETIME(6)", Family.TIMESTAMP),
                TypeCase::moment,
                "0000-00-00 00:00:00",
                "1582-10-10 00:00:00",
                "1988-05-08 02:30:00",
                "2020-04-00 10:00:00.5",
                "2021-02-30 00:00:00",
                "9999-12-31 23:59:59.999999"),
            moments(
                type("TIMESTAMP(3)", Family.TIMESTAMP),
                TypeCase::moment,
                "0000-00-00 00:00:00",
                "1970-01-01 00:00:01",
                "2024-05-01 03:00:00.001",
                "2038-01-19 03:14:07"),
            moments(
                type("TIME(6)", Family.TIME),
                TypeCase::time,
                "-838:59:59",
                "-30:00:00",
                "-00:30:00.000001",
                "-00:00:00.5",
                "00:00:00",
                "04:05:06.000789",
                "838:59:59"));
    boolean hasVectors = DATABASE.server().query("", "SELECT VERSION()").get(0).startsWith("9");
    TypeCase vector =
        type("VECTOR(2)", Family.ARRAY)
            .reads(
                "STRING_TO_VECTOR('[1.5, -2]')",
                array(new Value.Float32(1.5f), new Value.Float32(-2f)));
    return hasVectors ? Stream.concat(always, Stream.of(vector)) : always;
  }

  private static TypeCase moments(TypeCase type, Function<String, Value> value, String... texts) {
    Stream.of(texts).forEach(text -> type.reads("'" + text + "'", value.apply(text)));
    return type.asKey();
  }

  @ParameterizedTest
  @MethodSource("types")
  void readsExactly(TypeCase type) {
    type.verify(DATABASE);
  }
}
