package dev.crosscheck.application.read;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Searches a collection for documents that have certain fields, until each field is found. */
public final class FieldSearch {
  private FieldSearch() {}

  /** Those of the fields in which some document that passes the condition holds a value. */
  public static Set<String> find(Table table, @Nullable String where, List<String> fields) {
    Set<String> found = new HashSet<>();
    List<String> sought = new ArrayList<>(fields);
    while (!sought.isEmpty() && found.addAll(inFirstDocument(table, where, List.copyOf(sought)))) {
      sought.removeAll(found);
    }
    return found;
  }

  private static List<String> inFirstDocument(
      Table table, @Nullable String where, List<String> fields) {
    Read read =
        new Read(fields.stream().map(ColumnPath::of).toList(), List.of(), null, where, false);
    for (Split split : table.scan(read, new Selection.WithAnyField(fields)).splits()) {
      try (RowCursor row = split.open()) {
        while (row.next()) {
          List<String> held =
              fields.stream().filter(name -> row.get(fields.indexOf(name)) != Value.NULL).toList();
          if (!held.isEmpty()) {
            return held;
          }
        }
      }
    }
    return List.of();
  }
}
