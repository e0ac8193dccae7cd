package dev.crosscheck.spark.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.ServerLoad;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.Dialect;
import dev.crosscheck.spark.sql.Fault;
import dev.crosscheck.spark.sql.Relation;
import dev.crosscheck.spark.sql.ResultRows;
import dev.crosscheck.spark.sql.SqlColumn;
import java.io.Serializable;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

record PostgreSqlDialect(PostgreSqlSettings settings) implements Dialect {
  private static final Pattern QUOTED =
      Pattern.compile(
          "(?s)\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*'|\"[^\"]*\"|(?<!\\w)(\\$\\w*\\$).*?\\1|/\\*.*?\\*/|--[^\\n]*");

  private static final Map<String, String> DRIVER_SETTINGS =
      Map.of(
          "ApplicationName", "crosscheck",
          // Unnamed statements are planned for their own range, and pass through poolers.
          "prepareThreshold", "0",
          "binaryTransfer", "false",
          // The server then takes a text for the type of the column beside it.
          "stringtype", "unspecified",
          "tcpKeepAlive", "true",
          "socketTimeout", "30");

  // Local to the transaction, since a pooler would hand a session's settings to other clients.
  // With row_security off, a policy that would hide rows is an error instead.
  private static final String TRANSACTION =
      """
      SET LOCAL TimeZone = 'UTC'; SET LOCAL IntervalStyle = 'iso_8601'; SET LOCAL extra_float_digits = 3;
      SET LOCAL row_security = off; SET LOCAL jit = off; SET LOCAL max_parallel_workers_per_gather = 0;
      SET LOCAL statement_timeout = %s;
      SELECT set_config('client_connection_check_interval', '1s', true)
      WHERE current_setting('client_connection_check_interval', true) IS NOT NULL AND version() LIKE '%%linux%%'
      """;

  // Without pg_read_all_stats the state of other accounts' sessions is hidden, but not whether they
  // hold a snapshot. A replica that has replayed all it received is not behind, however old that
  // is.
  private static final String LOAD =
      """
      SELECT (SELECT count(*) FROM pg_stat_activity
              WHERE coalesce(state = 'active', backend_xmin IS NOT NULL) AND usesysid IS NOT NULL
                AND coalesce(backend_type = 'client backend', datid IS NOT NULL)
                AND application_name <> current_setting('application_name')),
             CASE WHEN NOT pg_is_in_recovery() THEN 0
                  WHEN pg_last_wal_receive_lsn() > pg_last_wal_replay_lsn()
                  THEN extract(epoch FROM clock_timestamp() - pg_last_xact_replay_timestamp()) * 1000 END::bigint
      """;

  @Override
  public Connection connect(Duration timeout) throws SQLException {
    Properties properties = new Properties();
    DRIVER_SETTINGS.forEach(properties::setProperty);
    settings.jdbcParameters().forEach(properties::setProperty);
    properties.setProperty("user", settings.username());
    properties.setProperty("password", settings.password().reveal());
    String url =
        "jdbc:postgresql://"
            + settings.address()
            + "/"
            + URLEncoder.encode(settings.database(), UTF_8);
    Connection connection = requireNonNull(new org.postgresql.Driver().connect(url, properties));
    return CatalogQuery.setUp(
        connection,
        unused -> {
          // The driver streams only within a transaction.
          connection.setAutoCommit(false);
          connection.setReadOnly(true);
          connection.setNetworkTimeout(Runnable::run, ServerSettings.socketTimeoutMillis(timeout));
        });
  }

  @Override
  public Optional<Relation> describe(Connection connection, String table) throws SQLException {
    return PostgreSqlCatalog.describe(connection, settings.schema(), table);
  }

  @Override
  public List<String> listTables(Connection connection) throws SQLException {
    return PostgreSqlCatalog.listTables(connection, settings.schema());
  }

  @Override
  public PreparedStatement prepare(
      Connection connection, String sql, Duration timeout, int fetchRows) throws SQLException {
    try (Statement settings = connection.createStatement()) {
      settings.execute(TRANSACTION.formatted(Math.min(Integer.MAX_VALUE, timeout.toMillis())));
    }
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setFetchSize(fetchRows);
    return statement;
  }

  @Override
  public ResultRows rows(ResultSet result, List<SqlColumn> columns) {
    return ResultRows.of(
        result, columns.stream().map(column -> PostgreSqlValues.reader(column.type())).toList());
  }

  @Override
  public @Nullable Serializable parameter(SqlColumn column, Value value) {
    return PostgreSqlParameters.of(column, value);
  }

  @Override
  public boolean seeksByRowComparison() {
    return true;
  }

  @Override
  public Pattern quotedText() {
    return QUOTED;
  }

  @Override
  public String questionMark() {
    return "??";
  }

  @Override
  public ServerLoad load(Connection connection, int tolerated) throws SQLException {
    return CatalogQuery.list(
            connection,
            LOAD,
            row -> new ServerLoad(row.getLong(1), Duration.ofMillis(row.getLong(2)), Set.of()))
        .get(0);
  }

  @Override
  public Fault classify(SQLException failure) {
    return switch (requireNonNullElse(failure.getSQLState(), "")) {
      // Shut down by an administrator or a crash, still starting, or idle for too long.
      case "57P01", "57P02", "57P03", "57P05", "25P03" -> Fault.CONNECTION_LOST;
      // Too many connections, or a lock that was not granted in time.
      case "53300", "55P03" -> Fault.PASSING;
      case "57014" -> Fault.TIMED_OUT;
      // The driver has no password to give.
      case "08004" -> Fault.LOGIN_REFUSED;
      // A materialized view that was never filled.
      case "55000" -> Fault.REJECTED;
      default -> Fault.byStandard(failure);
    };
  }

  // The statement's own cancel does nothing while a later batch of rows is being fetched.
  @Override
  public void cancel(Connection connection, Statement statement) throws SQLException {
    connection.unwrap(PGConnection.class).cancelQuery();
  }
}
