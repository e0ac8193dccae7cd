package dev.crosscheck.domain.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Resolves the names that people write: by exact spelling, then in any letter case. */
public final class Names {
  private Names() {}

  /** The one name that is meant; empty if there is none, or several that differ only in case. */
  public static Optional<String> resolve(String wanted, Collection<String> names) {
    if (names.contains(wanted)) {
      return Optional.of(wanted);
    }
    List<String> alike = names.stream().filter(wanted::equalsIgnoreCase).toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  public static Optional<Column> column(String wanted, List<Column> columns) {
    return resolve(wanted, of(columns))
        .flatMap(name -> columns.stream().filter(c -> c.name().equals(name)).findFirst());
  }

  public static List<String> of(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  /** Pairs two lists of names one to one, exact spellings first. */
  public static Map<String, String> pair(Collection<String> left, Collection<String> right) {
    Set<String> free = new LinkedHashSet<>(right);
    Map<String, String> pairs = new LinkedHashMap<>();
    List<String> unpaired = new ArrayList<>();
    for (String name : left) {
      if (free.remove(name)) {
        pairs.put(name, name);
      } else {
        unpaired.add(name);
      }
    }
    for (String name : unpaired) {
      Optional<String> partner = resolve(name, free);
      if (partner.isPresent() && resolve(partner.get(), unpaired).isPresent()) {
        pairs.put(name, partner.get());
      }
    }
    return pairs;
  }
}
