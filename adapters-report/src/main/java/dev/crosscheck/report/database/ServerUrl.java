package dev.crosscheck.report.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code report.database.url}. Drivers log a URL that they cannot parse, and have properties
 * that load classes or read files, so they get only a plain URL and allowed properties.
 */
final class ServerUrl {
  private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::[1-9]\\d{0,4})?";
  private static final Pattern FORM =
      Pattern.compile(
          "(jdbc:(mysql|postgresql)://("
              + HOST
              + "(?:,"
              + HOST
              + "){0,15})/[\\p{L}\\w$.-]+)(?:\\?(.*))?");
  private static final Pattern PORT = Pattern.compile(":(\\d+)(?:,|$)");

  private static final List<String> MYSQL_PARAMETERS =
      List.of(
          "user",
          "password",
          "connectTimeout",
          "socketTimeout",
          "sslMode",
          "useSSL",
          "requireSSL",
          "verifyServerCertificate",
          "tlsVersions",
          "enabledTLSProtocols",
          "allowPublicKeyRetrieval",
          "tcpKeepAlive");
  private static final List<String> POSTGRESQL_PARAMETERS =
      List.of(
          "user",
          "password",
          "connectTimeout",
          "socketTimeout",
          "loginTimeout",
          "ssl",
          "sslmode",
          "sslrootcert",
          "currentSchema",
          "ApplicationName",
          "targetServerType",
          "prepareThreshold",
          "tcpKeepAlive",
          "channelBinding");

  /** Usual in copied URLs, but the history is always in UTC and Unicode. */
  private static final Set<String> IGNORED =
      Set.of(
          "serverTimezone",
          "connectionTimeZone",
          "useUnicode",
          "characterEncoding",
          "autoReconnect",
          "tinyInt1isBit",
          "zeroDateTimeBehavior",
          "rewriteBatchedStatements");

  private ServerUrl() {}

  static Address parse(Secret url, @Nullable String username, @Nullable Secret password) {
    Matcher parts = FORM.matcher(url.reveal().strip());
    if (!parts.matches()
        || PORT.matcher(parts.group(3))
            .results()
            .anyMatch(port -> Integer.parseInt(port.group(1)) > 65_535)) {
      throw new CheckException(
          "report.database.url must look like jdbc:mysql://host:3306/database or"
              + " jdbc:postgresql://host:5432/database, with the account in report.database.username"
              + " and password; leave it out for the embedded history");
    }
    Product product = parts.group(2).equals("mysql") ? Product.MYSQL : Product.POSTGRESQL;
    Map<String, String> properties = new HashMap<>(defaults(product));
    if (parts.group(4) != null) {
      for (String parameter : parts.group(4).split("&", -1)) {
        add(parameter, product, properties);
      }
    }
    if (username != null) {
      properties.put("user", username);
    }
    if (password != null) {
      properties.put("password", password.reveal());
    }
    return new Address(product, new Secret(parts.group(1)), Map.copyOf(properties), null);
  }

  // Neither driver times out a silent server by default.
  private static Map<String, String> defaults(Product product) {
    return product == Product.MYSQL
        ? Map.of(
            "connectTimeout",
            "10000",
            "socketTimeout",
            "60000",
            "connectionTimeZone",
            "UTC",
            "connectionAttributes",
            "program_name:crosscheck")
        : Map.of("connectTimeout", "10", "socketTimeout", "60", "ApplicationName", "crosscheck");
  }

  private static void add(String parameter, Product product, Map<String, String> properties) {
    String[] nameAndValue = parameter.split("=", 2);
    String name = nameAndValue[0];
    if (parameter.isEmpty() || IGNORED.contains(name)) {
      return;
    }
    List<String> allowed = product == Product.MYSQL ? MYSQL_PARAMETERS : POSTGRESQL_PARAMETERS;
    if (!allowed.contains(name)) {
      // Not named: it may be the tail of a password with an ampersand.
      throw new CheckException(
          "report.database.url has a parameter that is not allowed; keep only these: "
              + String.join(", ", allowed));
    }
    try {
      properties.put(
          name, nameAndValue.length == 1 ? "true" : URLDecoder.decode(nameAndValue[1], UTF_8));
    } catch (IllegalArgumentException e) {
      throw new CheckException(
          "report.database.url has a stray '%' in its parameter " + name + "; write it as %25");
    }
  }
}
