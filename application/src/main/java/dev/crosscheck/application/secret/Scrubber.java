package dev.crosscheck.application.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Takes known secrets out of messages. */
public final class Scrubber implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String STARS = "***";

  /** A shorter secret is hidden only as a whole word, or it would garble every message. */
  private static final int LONG_ENOUGH = 8;

  private final Set<String> secrets = ConcurrentHashMap.newKeySet();

  public void remember(String secret) {
    add(secret);
    rememberEmbedded(secret);
  }

  /** Remembers whatever may be a secret in the value of a catalog's or Spark's property. */
  public void rememberProperty(String name, String value) {
    if (Credentials.isSecret(name, value)) {
      add(value);
    }
    // A REST catalog's is a client's ID, a colon, and its secret.
    if (name.endsWith("credential")) {
      add(value.substring(value.indexOf(':') + 1));
    }
    rememberEmbedded(value);
  }

  public String scrub(String message) {
    // Longest first, so that an address is hidden whole before the password in it.
    Comparator<String> longestFirst = Comparator.comparingInt(String::length).reversed();
    String clean = message;
    for (String secret : secrets.stream().sorted(longestFirst).toList()) {
      if (secret.length() >= LONG_ENOUGH) {
        clean = clean.replace(secret, STARS);
      } else if (clean.contains(secret)) {
        clean =
            clean.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", STARS);
      }
    }
    return clean;
  }

  private void rememberEmbedded(String text) {
    for (String password : Credentials.embedded(text)) {
      add(password);
      try {
        add(URLDecoder.decode(password, UTF_8));
      } catch (IllegalArgumentException notEncoded) {
        // Its one spelling is remembered already.
      }
    }
  }

  private void add(String secret) {
    if (!secret.isBlank()) {
      secrets.add(secret);
      secrets.add(URLEncoder.encode(secret, UTF_8));
    }
  }
}
