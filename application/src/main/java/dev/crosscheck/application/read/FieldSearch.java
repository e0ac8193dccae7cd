package dev.crosscheck.application.read;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.application.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Searches a collection for documents that have certain fields, until each field is found. */
public final class FieldSearch {
  private FieldSearch() {}

  /** Those of the fields that some document which passes the condition has, as it spells them. */
  public static Set<String> find(Table table, @Nullable String where, List<String> fields) {
    Set<String> found = new HashSet<>();
    List<String> sought = new ArrayList<>(fields);
    while (!sought.isEmpty() && found.addAll(inFirstDocument(table, where, List.copyOf(sought)))) {
      sought.removeIf(name -> found.stream().anyMatch(name::equalsIgnoreCase));
    }
    return found;
  }

  private static List<String> inFirstDocument(
      Table table, @Nullable String where, List<String> fields) {
    Read read = new Read(List.of(), List.of(), null, where, false);
    for (Split split : table.scan(read, new Selection.WithAnyField(fields)).splits()) {
      try (RowCursor row = split.open()) {
        while (row.next()) {
          List<String> held =
              row.statistics().fields().stream()
                  .filter(name -> fields.stream().anyMatch(name::equalsIgnoreCase))
                  .toList();
          if (!held.isEmpty()) {
            return held;
          }
        }
      }
    }
    return List.of();
  }
}
