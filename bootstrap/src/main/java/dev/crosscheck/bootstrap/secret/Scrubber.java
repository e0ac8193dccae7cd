package dev.crosscheck.bootstrap.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;

/** Takes known secrets out of messages. */
final class Scrubber {
  private static final String STARS = "***";

  /** A shorter secret is hidden only as a whole word, or it would garble every message. */
  private static final int LONG_ENOUGH = 8;

  private static final List<Pattern> EMBEDDED =
      List.of(
          Pattern.compile("://[^/:@\\s]*:(\\S+)@"),
          Pattern.compile("(?i)^jdbc:oracle:\\w+:[^/@]+/(.+)@"),
          Pattern.compile("(?i)(?:password|pwd|secret|token|sig|key)=([^&;\\s]+)"));

  // Longest first, so that an address is hidden whole before the password in it.
  private final Set<String> secrets =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  void remember(String secret) {
    add(secret);
    rememberEmbedded(secret);
  }

  /** Remembers the passwords within an address or a list of options. */
  void rememberEmbedded(String text) {
    for (String password : embedded(text)) {
      add(password);
      try {
        add(URLDecoder.decode(password, UTF_8));
      } catch (IllegalArgumentException notEncoded) {
        // Its one spelling is remembered already.
      }
    }
  }

  static List<String> embedded(String text) {
    return EMBEDDED.stream()
        .flatMap(pattern -> pattern.matcher(text).results())
        .map(match -> match.group(1))
        .toList();
  }

  private void add(String secret) {
    if (!secret.isBlank()) {
      secrets.add(secret);
      secrets.add(URLEncoder.encode(secret, UTF_8));
    }
  }

  String scrub(String message) {
    String clean = message;
    for (String secret : secrets) {
      if (secret.length() >= LONG_ENOUGH) {
        clean = clean.replace(secret, STARS);
      } else if (clean.contains(secret)) {
        clean =
            clean.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", STARS);
      }
    }
    return clean;
  }
}
