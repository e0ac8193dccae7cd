package dev.crosscheck.application.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.fixture.Literals;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.equality.Rule;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the examples of the manual's page on equality. */
class EqualityManualTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("\\| ([\\w() ]+) \\| `(.*)` \\| ([\\w() ]+) \\| `(.*)` \\| `(.*)` \\|");

  /** Each example's type, value, other type, equal value and unequal value. */
  static List<Matcher> examples() throws IOException {
    Path page = Path.of(System.getProperty("crosscheck.root"), "docs", "equality.md");
    List<Matcher> examples =
        Files.readAllLines(page).stream().map(EXAMPLE::matcher).filter(Matcher::matches).toList();
    assertThat(examples).hasSizeGreaterThan(40);
    return examples;
  }

  @TestFactory
  Stream<DynamicTest> everyExampleHoldsInBothDirections() throws IOException {
    return examples().stream().map(row -> DynamicTest.dynamicTest(row.group(), () -> verify(row)));
  }

  /** Every value of the page against every other, under whatever rule their types have. */
  @Test
  void neitherDigestsNorKeysEverJoinValuesThatDiffer() throws IOException {
    Map<ColumnType, Set<Value>> pool = new LinkedHashMap<>();
    for (Matcher row : examples()) {
      for (int group : List.of(2, 4, 5)) {
        ColumnType type = Literals.type(row.group(group == 2 ? 1 : 3));
        Value value = Literals.value(type, row.group(group));
        pool.computeIfAbsent(type, t -> new LinkedHashSet<>()).add(value);
        if (type.is(
            ColumnType.Family.TEXT,
            ColumnType.Family.DOUBLE,
            ColumnType.Family.TIMESTAMP,
            ColumnType.Family.UUID)) {
          pool.computeIfAbsent(ValueTypes.ANY, t -> new LinkedHashSet<>()).add(value);
        }
      }
    }
    pool.forEach(
        (source, sourceValues) ->
            pool.forEach(
                (target, targetValues) ->
                    Rule.between(source, target, new JacksonJsonParser())
                        .ifPresent(rule -> verifyForms(rule, sourceValues, targetValues))));
  }

  private static void verifyForms(Rule rule, Set<Value> sourceValues, Set<Value> targetValues) {
    for (Value left : sourceValues) {
      for (Value right : targetValues) {
        boolean joined =
            rule.quickForm(Role.SOURCE, left).equals(rule.quickForm(Role.TARGET, right))
                || rule.keyForm(left).equals(rule.keyForm(right));
        assertThat(!joined || rule.same(left, right)).as("%s and %s", left, right).isTrue();
      }
      if (rule.hasOneSpelling(Role.SOURCE) && !rule.common().is(ColumnType.Family.ANY)) {
        Value form = rule.keyForm(left);
        assertThat(rule.keyForm(rule.spelling(Role.SOURCE, form))).isEqualTo(form);
      }
    }
  }

  private static void verify(Matcher row) {
    ColumnType own = Literals.type(row.group(1));
    ColumnType other = Literals.type(row.group(3));
    Value value = Literals.value(own, row.group(2));
    Value equal = Literals.value(other, row.group(4));
    Value unequal = Literals.value(other, row.group(5));
    Rule forward = Rule.between(own, other, new JacksonJsonParser()).orElseThrow();
    Rule backward = Rule.between(other, own, new JacksonJsonParser()).orElseThrow();
    assertThat(List.of(forward.same(value, equal), backward.same(equal, value))).containsOnly(true);
    assertThat(List.of(forward.same(value, unequal), backward.same(unequal, value)))
        .containsOnly(false);
    assertThat(forward.keyForm(value)).isNotEqualTo(forward.keyForm(unequal));
    if (!own.is(ColumnType.Family.ANY)) {
      assertThat(forward.keyForm(value)).isEqualTo(forward.keyForm(equal));
    }
  }
}
