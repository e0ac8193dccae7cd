package dev.crosscheck.spark.sql;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;

/** A piece of a statement, and the values for its placeholders. */
record Sql(String text, List<Serializable> parameters) implements Serializable {
  static final Sql NEVER = of("1 = 0");

  Sql {
    parameters = List.copyOf(parameters);
  }

  static Sql of(String text) {
    return new Sql(text, List.of());
  }

  static Sql join(String separator, List<Sql> pieces) {
    return new Sql(
        pieces.stream().map(Sql::text).collect(joining(separator)),
        pieces.stream().flatMap(piece -> piece.parameters().stream()).toList());
  }

  static Sql all(List<Sql> conditions) {
    return join(" AND ", conditions);
  }

  static Sql any(List<Sql> conditions) {
    return conditions.size() == 1 ? conditions.get(0) : join(" OR ", conditions).between("(", ")");
  }

  Sql between(String before, String after) {
    return new Sql(before + text + after, parameters);
  }

  Sql then(String after) {
    return between("", after);
  }
}
