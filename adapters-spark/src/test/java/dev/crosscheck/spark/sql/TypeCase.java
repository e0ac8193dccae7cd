package dev.crosscheck.spark.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.table.KeyLookup;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.Rows;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A column type, and what each of some SQL literals reads as. */
public final class TypeCase {
  private final String declaration;
  private final Family family;
  private final Map<String, Value> values = new LinkedHashMap<>();
  private boolean key;
  private boolean findable;

  private TypeCase(String declaration, Family family) {
    this.declaration = declaration;
    this.family = family;
  }

  public static TypeCase type(String declaration, Family family) {
    return new TypeCase(declaration, family);
  }

  public TypeCase reads(String literal, Object value) {
    values.put(literal, Rows.value(value));
    return this;
  }

  /** The values are distinct, and a primary key of them is walked in ranges and looked up. */
  public TypeCase asKey() {
    findable = true;
    return asWalkedKey();
  }

  /** The same, but not looked up. */
  public TypeCase asWalkedKey() {
    key = true;
    return this;
  }

  public static Value moment(String text) {
    return requireNonNull(TemporalText.timestamp(text));
  }

  public static Value date(String text) {
    return requireNonNull(TemporalText.date(text));
  }

  public static Value time(String text) {
    return requireNonNull(TemporalText.time(text));
  }

  public static Value bytes(String hex) {
    return new Value.Bytes(HexFormat.of().parseHex(hex));
  }

  public static Value json(String text) {
    return new Value.Json(text.getBytes(UTF_8));
  }

  public static Value array(Object... elements) {
    return new Value.Array(Rows.row(elements));
  }

  public void verify(SqlFixture database) {
    String rows =
        values.keySet().stream().map(literal -> "(" + literal + ")").collect(joining(", "));
    List<List<Value>> expected = values.values().stream().map(List::of).toList();
    Read read = Rows.read(List.of("v"), "v");

    Table table =
        database.open(
            database.create(
                "v " + declaration + " NULL", "INSERT INTO $t VALUES " + rows + ", (NULL)"));
    assertThat(table.schema().columns().get(0).type().family()).isEqualTo(family);
    assertThat(Rows.scan(table, read))
        .containsExactlyElementsOf(
            Stream.concat(expected.stream(), Stream.of(List.of(Value.NULL))).toList());
    if (!key) {
      return;
    }
    verifyKey(database, "v");
    verifyKey(database, "v", "n");
    verifyKey(database, "n", "v");
  }

  private void verifyKey(SqlFixture database, String... key) {
    List<String> rows = new ArrayList<>();
    List<List<Value>> expected = new ArrayList<>();
    for (int n = 0; n < key.length; n++) {
      for (Map.Entry<String, Value> value : values.entrySet()) {
        rows.add("(" + value.getKey() + ", " + n + ")");
        expected.add(
            Stream.of(key).map(Map.of("v", value.getValue(), "n", Rows.value(n))::get).toList());
      }
    }
    String columns = String.join(", ", key);
    Table table =
        database.open(
            database.create(
                "v " + declaration + ", n INT, PRIMARY KEY (" + columns + ")",
                "INSERT INTO $t VALUES " + String.join(", ", rows)));
    Read read = Rows.read(List.of(key), key);
    assertThat(table.explain(read)).anyMatch(line -> line.contains("by ranges of " + columns));
    assertThat(RowByRow.scan(table, read)).containsExactlyInAnyOrderElementsOf(expected);

    Optional<KeyLookup> lookup = table.lookup(read, List.of());
    assertThat(lookup.isPresent()).isEqualTo(findable);
    if (findable) {
      assertThat(Rows.find(lookup.get(), read, expected))
          .containsExactlyInAnyOrderElementsOf(expected);
      try (KeyLookup.Session session = lookup.get().open()) {
        expected.forEach(
            one -> assertThat(Rows.drain(session.find(List.of(one)), read)).containsExactly(one));
      }
    }
  }

  @Override
  public String toString() {
    return declaration;
  }
}
