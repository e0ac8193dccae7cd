package dev.crosscheck.application.secret;

import java.util.List;
import java.util.regex.Pattern;

/** Tells which of a catalog's or Spark's free-form properties may hold a secret. */
public final class Credentials {
  /** Finds such a name, and suits {@code spark.redaction.regex}. */
  public static final String NAME_REGEX =
      "(?i)secret|passw|passphrase|(^|[._-])pass$|pwd|jaas|signature|token|credential|salt|webhook|authorization|header\\.|account[._-]?key"
          + "|connection[._-]?string|[._-]sas[._-]|(access|api|private|encryption)[._-]?key"
          + "|(^|[._-])key$|ur[il]s?$";

  /** Finds a password in an address. */
  public static final String LOGIN_REGEX = "://[^/:@\\s]*:\\S+@|jdbc:oracle:\\w+:[^/@]+/";

  private static final Pattern NAME = Pattern.compile(NAME_REGEX);

  /** The class of a provider, a file, or a secret that Kubernetes keeps. */
  private static final Pattern ONLY_NAMES_ONE =
      Pattern.compile(
          "(\\.provider|\\.file|File)$|^spark\\.kubernetes\\..*\\.(secretKeyRef\\.|secrets\\.|pullSecrets$)");

  /** Without the signs that put a login into an address, or a property into Java's options. */
  private static final Pattern PLAIN_VALUE = Pattern.compile("[^@=?;]*");

  /** A setting that names where its secret is: the kind of place, then the name there. */
  public static final Pattern REFERENCE = Pattern.compile("\\s*(ENV|FILE|VAULT)\\((.*)\\)\\s*");

  private static final List<Pattern> EMBEDDED =
      List.of(
          Pattern.compile("://[^/:@\\s]*:(\\S+)@"),
          Pattern.compile("(?i)^jdbc:oracle:\\w+:[^/@]+/(.+)@"),
          Pattern.compile("(?i)(?:password|pwd|secret|token|sig|key)=([^&;\\s]+)"));

  private Credentials() {}

  public static boolean isReference(String text) {
    return REFERENCE.matcher(text).matches();
  }

  /** The passwords within an address or a list of options. */
  public static List<String> embedded(String text) {
    return EMBEDDED.stream()
        .flatMap(pattern -> pattern.matcher(text).results())
        .map(match -> match.group(1))
        .toList();
  }

  /** A switch such as {@code token-refresh-enabled} is none. */
  public static boolean isSecret(String name, String value) {
    return NAME.matcher(name).find()
        && !value.matches("true|false")
        && !ONLY_NAMES_ONE.matcher(name).find();
  }

  /** Whether a property may be written into a result. */
  public static boolean isPlain(String name, String value) {
    // Secrets are often handed to a cluster in its environment, under any name.
    return !mayHoldOne(name, value)
        && !name.contains("Env.")
        && PLAIN_VALUE.matcher(value).matches();
  }

  /** Whether a property must stay off command lines. */
  public static boolean mayHoldOne(String name, String value) {
    return isSecret(name, value) || isReference(value) || !embedded(value).isEmpty();
  }
}
