package dev.crosscheck.domain.value;

import java.io.Serializable;
import java.util.List;

/** A column's exact name, then the exact names of the nested fields that lead to a value. */
public record ColumnPath(List<String> names) implements Serializable {
  public ColumnPath {
    names = List.copyOf(names);
  }

  public static ColumnPath of(String... names) {
    return new ColumnPath(List.of(names));
  }

  public String column() {
    return names.get(0);
  }

  /**
   * Follows the nested names down from the column's value; NULL where one is absent. A document
   * declares no names, so one may differ in letter case.
   */
  public Value descend(Value columnValue) {
    Value value = columnValue;
    for (String name : names.subList(1, names.size())) {
      value =
          value instanceof Value.Struct struct
              ? Names.resolve(name, struct.fields().keySet()).map(struct::field).orElse(Value.NULL)
              : Value.NULL;
    }
    return value;
  }

  @Override
  public String toString() {
    return String.join(".", names);
  }
}
