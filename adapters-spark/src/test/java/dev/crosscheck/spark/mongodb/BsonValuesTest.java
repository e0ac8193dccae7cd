package dev.crosscheck.spark.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bson.BsonArray;
import org.bson.BsonBinaryWriter;
import org.bson.BsonDecimal128;
import org.bson.BsonInt32;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.io.BasicOutputBuffer;
import org.bson.types.Decimal128;
import org.junit.jupiter.api.Test;

class BsonValuesTest {
  @Property(seed = "7", tries = 500)
  void decimalsKeepTheirValue(
      @ForAll long digits,
      @ForAll @IntRange(max = 15) int more,
      @ForAll @IntRange(min = -40, max = 40) int scale) {
    BigInteger unscaled = BigInteger.valueOf(digits).multiply(BigInteger.valueOf(7).pow(more));
    BigDecimal number = new BigDecimal(unscaled, scale);

    assertThat(BsonValues.of(new BsonDecimal128(new Decimal128(number))))
        .isEqualTo(Value.number(number));
  }

  @Test
  void aRepeatedNameHidesNeitherValue() {
    assertThat(List.of(field(1), field(2), field(1, 2), field(2, 1), field(1, 2, 2)))
        .doesNotHaveDuplicates();
    assertThat(field(1, 2)).isEqualTo(field(1, 2));
  }

  @Test
  void refusesNestingPastTheLimit() {
    assertThat(BsonValues.of(nested(200))).isInstanceOf(Value.Array.class);
    assertThatThrownBy(() -> BsonValues.of(nested(201)))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("200 levels");
  }

  @Test
  void fieldsAreFoundInAnyOrderAndUnderAnyName() {
    DocumentRow row =
        new DocumentRow(
            "test",
            List.of(
                ColumnPath.of("a"),
                ColumnPath.of("ab"),
                ColumnPath.of("x.y"),
                ColumnPath.of("x", "y")));
    List<String> rows = new ArrayList<>();
    for (String json :
        List.of("{a: 1, ab: 2}", "{ab: 3, a: 4}", "{abc: 5}", "{x: {y: 6}, 'x.y': 7}")) {
      row.load(RawBsonDocument.parse(json));
      rows.add(
          IntStream.range(0, 4)
              .mapToObj(i -> ValueText.of(row.get(i)))
              .collect(Collectors.joining(" ")));
    }

    assertThat(rows)
        .containsExactly("1 2 NULL NULL", "4 3 NULL NULL", "NULL NULL NULL NULL", "NULL NULL 7 6");
    assertThat(row.fieldNames()).containsExactlyInAnyOrder("a", "ab", "abc", "x", "x.y");
  }

  @Test
  void refusesEndlessFieldNames() {
    DocumentRow row = new DocumentRow("test", List.of());
    IntStream.range(0, 10_000).forEach(n -> row.load(RawBsonDocument.parse("{f" + n + ": 1}")));

    assertThatThrownBy(() -> row.load(RawBsonDocument.parse("{more: 1}")))
        .hasMessageContaining("10,000");
  }

  private static BsonValue nested(int levels) {
    return levels == 0 ? new BsonInt32(1) : new BsonArray(List.of(nested(levels - 1)));
  }

  private static Value field(int... values) {
    BasicOutputBuffer buffer = new BasicOutputBuffer();
    try (BsonBinaryWriter writer = new BsonBinaryWriter(buffer)) {
      writer.writeStartDocument();
      Arrays.stream(values).forEach(value -> writer.writeInt32("a", value));
      writer.writeEndDocument();
    }
    DocumentRow row = new DocumentRow("test", List.of(ColumnPath.of("a")));
    row.load(new RawBsonDocument(buffer.toByteArray()));
    return row.get(0);
  }
}
