package dev.crosscheck.spark.mysql;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.sql.CatalogQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens sessions whose results depend on no setting of the server, the account or this JVM. */
final class MySqlConnector {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[?::1]?");

  private static final Map<String, String> DRIVER_SETTINGS =
      Map.ofEntries(
          // Only the binary protocol gives all of a FLOAT, so there must be no fallback to text.
          Map.entry("useServerPrepStmts", "true"),
          Map.entry("emulateUnsupportedPstmts", "false"),
          Map.entry("processEscapeCodesForPrepStmts", "false"),
          Map.entry("characterEncoding", "UTF-8"),
          Map.entry("characterSetResults", "UTF-8"),
          Map.entry("connectionTimeZone", "UTC"),
          Map.entry("jdbcCompliantTruncation", "false"),
          Map.entry("netTimeoutForStreamingResults", "0"),
          Map.entry("connectTimeout", "10000"),
          Map.entry("socketTimeout", "30000"),
          Map.entry("openTelemetry", "DISABLED"),
          Map.entry("connectionAttributes", "program_name:crosscheck"));

  // The rest of sql_mode stays, since a job's where is written for it.
  private static final String SESSION =
      """
      SET time_zone = '+00:00', sql_select_limit = 18446744073709551615, sql_big_selects = 1,
        sql_auto_is_null = 0, autocommit = 1, net_write_timeout = 600, character_set_results = utf8mb4,
        sql_mode = TRIM(BOTH ',' FROM CONCAT('ALLOW_INVALID_DATES,', REPLACE(REPLACE(REPLACE(REPLACE(@@sql_mode,
          'TRADITIONAL', 'ALLOW_INVALID_DATES'), 'NO_ZERO_IN_DATE', 'ALLOW_INVALID_DATES'),
          'NO_ZERO_DATE', 'ALLOW_INVALID_DATES'), 'PAD_CHAR_TO_FULL_LENGTH', 'ALLOW_INVALID_DATES')))
        /*!50712 , max_execution_time = %s, range_optimizer_max_mem_size = 67108864 */
        /*!80003 , information_schema_stats_expiry = 0 */
      """;

  private MySqlConnector() {}

  static Connection connect(MySqlSettings settings, Duration timeout) throws SQLException {
    Connection plain = mayBeLocal(settings) ? withoutTlsIfLocal(settings) : null;
    Connection connection = plain != null ? plain : open(settings, Map.of());
    return CatalogQuery.setUp(
        connection,
        statement -> {
          statement.execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY");
          statement.execute(SESSION.formatted(Math.min(Integer.MAX_VALUE, timeout.toMillis())));
          connection.setNetworkTimeout(Runnable::run, ServerSettings.socketTimeoutMillis(timeout));
        });
  }

  private static boolean mayBeLocal(MySqlSettings settings) {
    return LOOPBACK.matcher(settings.host()).matches()
        && MySqlSettings.TLS_PARAMETERS.stream().noneMatch(settings.jdbcParameters()::containsKey);
  }

  /**
   * TLS protects nothing within one machine, and slows a scan. But a loopback address may be a
   * proxy's, so the server must see a local client too.
   */
  private static @Nullable Connection withoutTlsIfLocal(MySqlSettings settings)
      throws SQLException {
    Connection connection;
    try {
      connection = open(settings, Map.of("sslMode", "DISABLED", "allowPublicKeyRetrieval", "true"));
    } catch (SQLException e) {
      // The server or the account may demand TLS.
      if (e.getErrorCode() == MysqlErrorNumbers.ER_SECURE_TRANSPORT_REQUIRED
          || e.getErrorCode() == MysqlErrorNumbers.ER_ACCESS_DENIED_ERROR
          || "08001".equals(e.getSQLState())) {
        return null;
      }
      throw e;
    }
    boolean local = false;
    try {
      String user = CatalogQuery.list(connection, "SELECT USER()", row -> row.getString(1)).get(0);
      local = LOOPBACK.matcher(user.substring(user.lastIndexOf('@') + 1)).matches();
      return local ? connection : null;
    } finally {
      if (!local) {
        connection.close();
      }
    }
  }

  private static Connection open(MySqlSettings settings, Map<String, String> transport)
      throws SQLException {
    Properties properties = new Properties();
    DRIVER_SETTINGS.forEach(properties::setProperty);
    transport.forEach(properties::setProperty);
    settings.jdbcParameters().forEach(properties::setProperty);
    properties.setProperty("user", settings.username());
    properties.setProperty("password", settings.password().reveal());
    properties.setProperty("dbname", settings.database());
    return new NonRegisteringDriver().connect("jdbc:mysql://" + settings.address(), properties);
  }
}
