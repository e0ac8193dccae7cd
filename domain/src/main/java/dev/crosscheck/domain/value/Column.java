package dev.crosscheck.domain.value;

import java.io.Serializable;

/** A column of a table, or a field of a struct. */
public record Column(String name, ColumnType type) implements Serializable {
  public static Column of(String name, ColumnType.Family family) {
    return new Column(name, ColumnType.of(family));
  }
}
