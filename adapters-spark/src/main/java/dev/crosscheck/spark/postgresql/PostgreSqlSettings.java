package dev.crosscheck.spark.postgresql;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.spark.sql.JdbcParameters;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The job-file fields of a {@code postgresql} side. A field that arrives as null takes its default.
 *
 * @param schema null for the account's search path
 */
public record PostgreSqlSettings(
    String host,
    Integer port,
    String database,
    @Nullable String schema,
    @Nullable String table,
    String username,
    Secret password,
    Integer numPartitions,
    Map<String, String> jdbcParameters,
    ThrottleSettings throttle)
    implements Serializable {
  private static final int USUAL_PORT = 5432;

  private static final JdbcParameters ALLOWED =
      new JdbcParameters(
          List.of(
              "ssl",
              "sslmode",
              "sslNegotiation",
              "channelBinding",
              "gssEncMode",
              "connectTimeout",
              "loginTimeout",
              "targetServerType",
              "ApplicationName"),
          List.of(
              "socketTimeout",
              "tcpKeepAlive",
              "readOnly",
              "stringtype",
              "prepareThreshold",
              "preferQueryMode",
              "binaryTransfer",
              "defaultRowFetchSize",
              "reWriteBatchedInserts"));

  public PostgreSqlSettings {
    Problems problems = new Problems();
    port = requireNonNullElse(port, USUAL_PORT);
    ServerSettings.checkLogin(host, port, database, username, problems);
    password = requireNonNullElse(password, Secret.NONE);
    numPartitions = ServerSettings.connections(numPartitions, problems);
    jdbcParameters = ALLOWED.accept(jdbcParameters, problems);
    throttle = requireNonNullElse(throttle, ThrottleSettings.DEFAULTS);
    problems.throwIfAny();
  }

  String address() {
    return ServerSettings.address(host, port);
  }
}
