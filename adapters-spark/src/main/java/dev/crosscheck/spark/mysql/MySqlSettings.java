package dev.crosscheck.spark.mysql;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.server.ThrottleSettings;
import dev.crosscheck.spark.sql.JdbcParameters;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job-file fields of a {@code mysql} side. A field that arrives as null takes its default. */
public record MySqlSettings(
    String host,
    Integer port,
    String database,
    @Nullable String table,
    String username,
    Secret password,
    Integer numPartitions,
    Map<String, String> jdbcParameters,
    ThrottleSettings throttle)
    implements Serializable {
  private static final int USUAL_PORT = 3306;

  static final List<String> TLS_PARAMETERS =
      List.of(
          "sslMode",
          "useSSL",
          "requireSSL",
          "verifyServerCertificate",
          "tlsVersions",
          "enabledTLSProtocols",
          "tlsCiphersuites");

  private static final JdbcParameters ALLOWED =
      new JdbcParameters(
          Stream.concat(
                  TLS_PARAMETERS.stream(),
                  Stream.of("allowPublicKeyRetrieval", "connectTimeout", "useCompression"))
              .toList(),
          List.of(
              "serverTimezone",
              "connectionTimeZone",
              "forceConnectionTimeZoneToSession",
              "preserveInstants",
              "useLegacyDatetimeCode",
              "useTimezone",
              "useJDBCCompliantTimezoneShift",
              "tinyInt1isBit",
              "transformedBitIsBoolean",
              "yearIsDateType",
              "zeroDateTimeBehavior",
              "useUnicode",
              "characterEncoding",
              "characterSetResults",
              "connectionCollation",
              "autoReconnect",
              "socketTimeout",
              "tcpKeepAlive",
              "netTimeoutForStreamingResults",
              "useCursorFetch",
              "defaultFetchSize",
              "useServerPrepStmts",
              "cachePrepStmts",
              "prepStmtCacheSize",
              "prepStmtCacheSqlLimit",
              "rewriteBatchedStatements"));

  public MySqlSettings {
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
