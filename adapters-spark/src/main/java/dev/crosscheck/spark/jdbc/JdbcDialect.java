package dev.crosscheck.spark.jdbc;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.Dialect;
import dev.crosscheck.spark.sql.Fault;
import dev.crosscheck.spark.sql.Relation;
import dev.crosscheck.spark.sql.ResultRows;
import dev.crosscheck.spark.sql.SqlColumn;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Standard SQL, and JDBC's own metadata. */
record JdbcDialect(JdbcSettings settings) implements Dialect {
  private static final Pattern QUOTED =
      Pattern.compile("(?s)'[^']*'|\"[^\"]*\"|/\\*.*?\\*/|--[^\\n]*");
  private static final Pattern WORD = Pattern.compile("[^\\s;:&?/@=,(){}\"'\\\\]+");
  private static final int ORACLE_LOGIN_DENIED = 1017;
  private static final int MOST_FETCH_ROWS = 1000;

  @Override
  public Connection connect(Duration timeout) throws SQLException {
    Properties properties = new Properties();
    if (settings.username() != null) {
      properties.setProperty("user", settings.username());
    }
    if (settings.username() != null || !settings.password().equals(Secret.NONE)) {
      properties.setProperty("password", settings.password().reveal());
    }
    if (settings.subprotocol().equals("oracle")) {
      // Otherwise a DATE would lose its time of day.
      properties.setProperty("oracle.jdbc.mapDateToTimestamp", "true");
    }
    Connection connection = driver().connect(settings.url().reveal(), properties);
    return CatalogQuery.setUp(
        connection,
        statement -> {
          for (String sql : sessionSettings()) {
            statement.execute(sql);
          }
          // Some drivers stream only within a transaction, and this one is always rolled back.
          connection.setAutoCommit(false);
          try {
            connection.setReadOnly(true);
          } catch (SQLException e) {
            // It is only a hint, which some drivers refuse on an open connection.
          }
        });
  }

  // JDBC has no call that sets a session's zone.
  private List<String> sessionSettings() {
    return switch (settings.subprotocol()) {
      // Oracle's driver takes the sort order from the JVM's locale, and then no index serves it.
      case "oracle" ->
          List.of("ALTER SESSION SET TIME_ZONE = '+00:00' NLS_SORT = BINARY NLS_COMP = BINARY");
      case "h2" -> List.of("SET TIME ZONE 'UTC'");
      // A policy that would hide rows is then an error.
      case "postgresql" -> List.of("SET TIME ZONE 'UTC'", "SET row_security = off");
      default -> List.of();
    };
  }

  // DriverManager would miss the jars that Spark adds to a running JVM.
  private Driver driver() throws SQLException {
    for (Driver driver : ServiceLoader.load(Driver.class)) {
      if (driver.acceptsURL(settings.url().reveal())) {
        return driver;
      }
    }
    throw new CheckException(
        "url: no JDBC driver takes this jdbc:"
            + settings.subprotocol()
            + " URL; check it, and put the driver's jar in the folder that CROSSCHECK_JARS names");
  }

  @Override
  public Optional<Relation> describe(Connection connection, String table) throws SQLException {
    return new JdbcCatalog(connection, settings.schema()).describe(table);
  }

  @Override
  public List<String> listTables(Connection connection) throws SQLException {
    return new JdbcCatalog(connection, settings.schema()).listTables();
  }

  @Override
  public PreparedStatement prepare(
      Connection connection, String sql, Duration timeout, int fetchRows) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    // Oracle's driver fetches ten rows at a time unless told, and older ones reserve room for each.
    statement.setFetchSize(Math.min(fetchRows, MOST_FETCH_ROWS));
    // A URL may have set a limit.
    statement.setMaxRows(0);
    long seconds = timeout.plusMillis(999).toSeconds();
    statement.setQueryTimeout((int) Math.min(seconds, Integer.MAX_VALUE / 1000));
    return statement;
  }

  @Override
  public ResultRows rows(ResultSet result, List<SqlColumn> columns) {
    return ResultRows.of(
        result, columns.stream().map(column -> JdbcValues.reader(column.type())).toList());
  }

  @Override
  public @Nullable Serializable parameter(SqlColumn column, Value value) {
    Serializable parameter = JdbcValues.parameter(column.type(), value);
    boolean refused =
        parameter instanceof String text
            && text.indexOf(0) >= 0
            && settings.subprotocol().equals("postgresql");
    return refused ? null : parameter;
  }

  @Override
  public Pattern quotedText() {
    return QUOTED;
  }

  @Override
  public Fault classify(SQLException failure) {
    if (settings.subprotocol().equals("oracle") && failure.getErrorCode() == ORACLE_LOGIN_DENIED) {
      return Fault.LOGIN_REFUSED;
    }
    return failure instanceof SQLNonTransientConnectionException
            && Fault.byStandard(failure) == Fault.OTHER
        ? Fault.CONNECTION_LOST
        : Fault.byStandard(failure);
  }

  /** Drivers quote any part of a URL, and any part may be a password. */
  @Override
  public String withoutSecrets(String message) {
    String address = settings.url().reveal().substring(("jdbc:" + settings.subprotocol()).length());
    Set<String> secret =
        WORD.matcher(address).results().map(word -> word.group()).collect(Collectors.toSet());
    String password = settings.password().reveal();
    String cleared = password.isEmpty() ? message : message.replace(password, "***");
    return WORD.matcher(cleared)
        .replaceAll(
            word -> secret.contains(word.group()) ? "***" : Matcher.quoteReplacement(word.group()));
  }
}
