package dev.crosscheck.application.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.equality.Rule;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** The screen's cheap forms, held against slow and plain definitions. */
class ScreenSoundnessTest {
  private static final JacksonJsonParser PARSER = new JacksonJsonParser();

  @Provide
  Arbitrary<String> nearlyJson() {
    return Arbitraries.of(
            " ",
            " ",
            "1",
            "2",
            "\"a\"",
            "\"a ,b\"",
            "\"\\\" \"",
            "\"\\\\\"",
            ",",
            "[]",
            "true",
            "{\"k\" :1}",
            "\"")
        .list()
        .ofMaxSize(6)
        .map(parts -> "[" + String.join("", parts) + "]");
  }

  @Property(seed = "3", tries = 20_000)
  void skippingSpacesNeverChangesWhatJsonMeans(@ForAll("nearlyJson") String text) {
    Value.Json json = new Value.Json(text.getBytes(UTF_8));
    Value.Json quick = (Value.Json) rule(Family.JSON, Family.TEXT).quickForm(Role.SOURCE, json);
    assertThat(PARSER.parse(quick.bytes())).isEqualTo(PARSER.parse(json.bytes()));
  }

  @Provide
  Arbitrary<BigDecimal> decimals() {
    return Arbitraries.integers()
        .between(1, 18)
        .flatMap(digits -> Arbitraries.longs().between(0, (long) Math.pow(10, digits)))
        .flatMap(
            unscaled ->
                Arbitraries.integers()
                    .between(0, 20)
                    .map(scale -> BigDecimal.valueOf(unscaled, scale)));
  }

  @Property(seed = "4", tries = 5000)
  void aDecimalEqualsItsNearestDoubleOnlyIfThatRoundsBack(@ForAll("decimals") BigDecimal number) {
    double nearest = Double.parseDouble(number.toString());
    int scale = Math.max(0, number.stripTrailingZeros().scale());
    boolean roundsBack =
        Stream.of(RoundingMode.HALF_UP, RoundingMode.HALF_DOWN)
            .anyMatch(mode -> new BigDecimal(nearest).setScale(scale, mode).compareTo(number) == 0);
    Rule rule = rule(Family.DECIMAL, Family.DOUBLE);
    assertThat(rule.same(Value.number(number), new Value.Float64(nearest))).isEqualTo(roundsBack);
    assertThat(rule.same(Value.number(number), new Value.Float64(Math.nextUp(nearest)))).isFalse();
  }

  @Test
  void textThatIsNotJsonEqualsOnlyItself() {
    Rule rule = rule(Family.JSON, Family.JSON);
    for (String pair :
        List.of(
            "[a, b]>[a,b]",
            "a, b>a,b",
            "{\"a\":1,\"a\":2}>{\"a\":2}",
            "[\"\\ud800\"]>[\"?\"]",
            "1 2>1")) {
      String[] sides = pair.split(">", -1);
      assertThat(rule.same(Value.text(sides[0]), Value.text(sides[1]))).as(pair).isFalse();
    }
  }

  @Test
  void aDocumentEqualsItsExtendedJson() {
    Value document =
        new Value.Struct(Map.of("at", Value.Timestamp.ofMicros(1_500_000), "n", new Value.Int(5)));
    Rule rule = rule(Family.ANY, Family.TEXT);
    assertThat(
            rule.same(
                document, Value.text("{\"n\":{\"$numberLong\":\"5\"},\"at\":{\"$date\":1500}}")))
        .isTrue();
    assertThat(
            rule.same(
                new Value.Struct(Map.of("x", new Value.Float64(Double.parseDouble("1e23")))),
                Value.text("{\"x\":{\"$numberDouble\":\"1.0E23\"}}")))
        .isTrue();
    assertThat(rule.same(document, Value.text("{\"n\":\"5\",\"at\":{\"$date\":1500}}"))).isFalse();
  }

  private static Rule rule(Family source, Family target) {
    return Rule.between(ColumnType.of(source), ColumnType.of(target), PARSER).orElseThrow();
  }
}
