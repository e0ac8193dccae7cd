package dev.crosscheck.domain.value;

import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Dates as people type them, wherever the order of their parts leaves no doubt. */
public final class TypedDate {
  private static final String REST = "\\.?(?<rest>[ T].*)?";

  // With slashes the day may come first or second, but with dots it is always first.
  private static final List<Pattern> SPELLINGS =
      Stream.of(
              "(?<year>\\d{4})[-/.] ?(?<month>\\d\\d?)[-/.] ?(?<day>\\d\\d?)",
              "(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?(?<year>\\d{4})",
              "(?<day>\\d\\d?)[- ](?<month>[A-Z]{3,})[- ](?<year>\\d{4})",
              "(?<month>[A-Z]{3,}) (?<day>\\d\\d?),? (?<year>\\d{4})")
          .map(date -> Pattern.compile(date + REST))
          .toList();

  private TypedDate() {}

  /** The text with its date as {@code 2024-03-01}, or as it is if it starts with no such date. */
  public static String toIso(String text) {
    String plain = text.toUpperCase(Locale.ROOT).replaceAll(" +", " ");
    for (Pattern spelling : SPELLINGS) {
      Matcher parts = spelling.matcher(plain);
      if (parts.matches() && month(parts.group("month")) >= 0) {
        return String.format(
            Locale.ROOT,
            "%s-%02d-%02d%s",
            parts.group("year"),
            month(parts.group("month")),
            Integer.parseInt(parts.group("day")),
            Objects.requireNonNullElse(parts.group("rest"), ""));
      }
    }
    return text;
  }

  private static int month(String text) {
    return Character.isDigit(text.charAt(0))
        ? Integer.parseInt(text)
        : Stream.of(Month.values())
            .filter(month -> month.name().startsWith(text))
            .mapToInt(Month::getValue)
            .findFirst()
            .orElse(-1);
  }
}
