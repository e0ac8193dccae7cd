package dev.crosscheck.report.text;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Numbers, times and users' text as people read them, the same in every locale. */
public final class Words {
  private Words() {}

  public static String number(long number) {
    return String.format(Locale.US, "%,d", number);
  }

  /** Such as {@code 1 key} or {@code 2,000 keys}. */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String duration(Duration duration) {
    if (duration.toSeconds() < 10) {
      long millis = Math.max(0, duration.toMillis());
      if (millis < 100) {
        return millis + " ms";
      }
      return millis / 1000 + (millis % 1000 < 100 ? "" : "." + millis % 1000 / 100) + " s";
    }
    if (duration.toSeconds() < 120) {
      return duration.toSeconds() + " s";
    }
    if (duration.toMinutes() < 120) {
      return duration.toMinutes() + " min";
    }
    return duration.toHours() < 48 ? duration.toHours() + " h" : duration.toDays() + " days";
  }

  /** Such as {@code 2024-03-01 02:00}, in UTC. */
  public static String minute(Instant time) {
    return time.toString().substring(0, 16).replace('T', ' ');
  }

  /** The first few items, and how many follow. */
  public static String some(List<String> items, int most) {
    if (items.size() <= most) {
      return String.join(", ", items);
    }
    return String.join(", ", items.subList(0, most))
        + " and "
        + number(items.size() - most)
        + " more";
  }

  /** Cuts text to a number of characters, dots included. */
  public static String shorten(String text, int most) {
    if (text.codePointCount(0, text.length()) <= most) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, most - 3)) + "...";
  }

  /** Spells out the characters that are invisible, or would move a cursor or turn text around. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      at += Character.charCount(character);
      switch (Character.getType(character)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.SURROGATE,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            safe.append(spelled(character));
        default -> safe.appendCodePoint(character);
      }
    }
    return safe.toString();
  }

  private static String spelled(int character) {
    return switch (character) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> String.format(Locale.US, "\\u%04x", character);
    };
  }
}
