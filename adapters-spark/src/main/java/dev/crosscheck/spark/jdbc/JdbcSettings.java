package dev.crosscheck.spark.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.server.ThrottleSettings;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The job-file fields of a {@code jdbc} side. A field that arrives as null takes its default.
 *
 * @param schema null for the connection's own
 * @param username null where the URL holds it, or none is needed
 */
public record JdbcSettings(
    Secret url,
    @Nullable String schema,
    @Nullable String table,
    @Nullable String username,
    Secret password,
    Integer numPartitions,
    ThrottleSettings throttle)
    implements Serializable {
  private static final Pattern URL = Pattern.compile("(?s)jdbc:([\\w-]+):.+");

  public JdbcSettings {
    Problems problems = new Problems();
    ServerSettings.require("url", url, problems);
    if (url != null && subprotocol(url).isEmpty()) {
      problems.add("url is no JDBC URL; give one such as jdbc:oracle:thin:@//host:1521/service");
    } else if (url != null && List.of("mysql", "mariadb").contains(subprotocol(url))) {
      problems.add(
          "url is MySQL's, whose driver rounds FLOAT and alters zero dates unless it is set up not to; use datasourceType mysql");
    }
    password = requireNonNullElse(password, Secret.NONE);
    numPartitions = ServerSettings.connections(numPartitions, problems);
    throttle = requireNonNullElse(throttle, ThrottleSettings.DEFAULTS);
    problems.throwIfAny();
  }

  /** The driver's word in the URL, such as {@code oracle}; the one part that is no secret. */
  String subprotocol() {
    return subprotocol(url);
  }

  private static String subprotocol(Secret url) {
    Matcher parts = URL.matcher(url.reveal());
    return parts.matches() ? parts.group(1) : "";
  }
}
