package dev.crosscheck.spark.files;

import dev.crosscheck.domain.error.CheckException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds a key's columns among those of a file.
 *
 * @param names for each key column, the names that it may go by
 */
record KeyColumns(List<List<String>> names, String file) {
  private static final Pattern WORD_BREAKS = Pattern.compile("[\\s\\h_-]+");
  private static final int MOST_NAMES_SHOWN = 30;

  /** From the closest match to the loosest, by which "Order ID" is order_id. */
  private static final List<UnaryOperator<String>> SPELLINGS =
      List.of(
          name -> name,
          name -> name.toLowerCase(Locale.ROOT),
          name -> WORD_BREAKS.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(""));

  static boolean areOfDifferences(List<String> columns) {
    return columns.contains("_kind");
  }

  int countAmong(List<String> columns) {
    return (int) names.stream().filter(aliases -> !matches(aliases, columns).isEmpty()).count();
  }

  /** The places of the key's columns, in key order. */
  List<Integer> placesAmong(List<String> columns) {
    List<Integer> places = new ArrayList<>();
    for (List<String> aliases : names) {
      List<Integer> matches = matches(aliases, columns);
      if (matches.size() > 1) {
        throw new CheckException(
            "The key file %s has %s columns named '%s'; keep one"
                .formatted(file, matches.size(), aliases.get(0)));
      }
      if (matches.isEmpty() || places.contains(matches.get(0))) {
        throw new CheckException(
            "The key file %s has no column '%s'; it has %s"
                .formatted(
                    file,
                    aliases.get(0),
                    columns.stream().limit(MOST_NAMES_SHOWN).collect(Collectors.joining(", "))));
      }
      places.add(matches.get(0));
    }
    return List.copyOf(places);
  }

  CheckException unreadable(String column, Object type) {
    return new CheckException(
        "The key file %s holds '%s' as %s, which cannot be a key; write it as text or a number"
            .formatted(file, column, type));
  }

  @Override
  public String toString() {
    return names.stream()
        .map(aliases -> "'" + aliases.get(0) + "'")
        .collect(Collectors.joining(", "));
  }

  private static List<Integer> matches(List<String> aliases, List<String> columns) {
    for (UnaryOperator<String> spelling : SPELLINGS) {
      for (String alias : aliases) {
        String wanted = spelling.apply(alias);
        List<Integer> places =
            IntStream.range(0, columns.size())
                .filter(place -> spelling.apply(columns.get(place)).equals(wanted))
                .boxed()
                .toList();
        if (!places.isEmpty()) {
          return places;
        }
      }
    }
    return List.of();
  }
}
