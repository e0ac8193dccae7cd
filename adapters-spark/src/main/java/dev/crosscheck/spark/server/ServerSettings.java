package dev.crosscheck.spark.server;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.crosscheck.domain.error.Problems;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the job-file fields that database servers have in common. */
public final class ServerSettings {
  // Anything more could carry driver settings into the URL.
  private static final Pattern HOST =
      Pattern.compile("[\\w.-]+|\\[?[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,}]?");
  private static final int LAST_PORT = 65_535;
  private static final int MOST_CONNECTIONS = 1000;

  private ServerSettings() {}

  public static void require(String field, @Nullable Object value, Problems problems) {
    if (value == null) {
      problems.add(field + " is missing; add it");
    }
  }

  /** For a server that needs a host, a database and an account. */
  public static void checkLogin(
      @Nullable String host,
      int port,
      @Nullable String database,
      @Nullable String username,
      Problems problems) {
    require("host", host, problems);
    checkAddress(host, port, problems);
    require("database", database, problems);
    require("username", username, problems);
  }

  public static void checkAddress(
      @Nullable String host, @Nullable Integer port, Problems problems) {
    if (host != null && !HOST.matcher(host).matches()) {
      problems.add("host must be only a name or an IP address; use port and database for the rest");
    }
    if (port != null && (port < 1 || port > LAST_PORT)) {
      problems.add("port is " + port + "; give a number from 1 to " + LAST_PORT);
    }
  }

  public static int connections(@Nullable Integer numPartitions, Problems problems) {
    int connections = requireNonNullElse(numPartitions, 1);
    if (connections < 1 || connections > MOST_CONNECTIONS) {
      problems.add(
          "numPartitions is %s; give the most connections to use at once, from 1 to %s"
              .formatted(connections, MOST_CONNECTIONS));
    }
    return connections;
  }

  /** Host and port, as a URL has them. */
  public static String address(String host, int port) {
    return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
  }

  /** Such as {@code mysql shop.orders}; names that are null are left out. */
  public static String label(String type, @Nullable String... names) {
    return (type + " " + Stream.of(names).filter(Objects::nonNull).collect(joining("."))).strip();
  }

  /** How long a socket may stay silent: somewhat longer than a statement may run. */
  public static int socketTimeoutMillis(Duration statementTimeout) {
    Duration silence =
        statementTimeout.isZero() ? Duration.ofHours(1) : statementTimeout.plusSeconds(30);
    return (int) Math.min(Integer.MAX_VALUE, silence.toMillis());
  }
}
