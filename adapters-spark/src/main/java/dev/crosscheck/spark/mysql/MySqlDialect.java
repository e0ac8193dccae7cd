package dev.crosscheck.spark.mysql;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import com.mysql.cj.jdbc.JdbcStatement;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.ServerLoad;
import dev.crosscheck.spark.sql.CatalogQuery;
import dev.crosscheck.spark.sql.Dialect;
import dev.crosscheck.spark.sql.Fault;
import dev.crosscheck.spark.sql.Relation;
import dev.crosscheck.spark.sql.ResultRows;
import dev.crosscheck.spark.sql.SqlColumn;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

record MySqlDialect(MySqlSettings settings) implements Dialect {
  private static final Pattern QUOTED =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*`|/\\*(?!!).*?\\*/|(?:--\\s|#)[^\\n]*");

  @Override
  public Connection connect(Duration timeout) throws SQLException {
    return MySqlConnector.connect(settings, timeout);
  }

  @Override
  public Optional<Relation> describe(Connection connection, String table) throws SQLException {
    return MySqlCatalog.describe(connection, settings.database(), table);
  }

  @Override
  public List<String> listTables(Connection connection) throws SQLException {
    return CatalogQuery.list(
        connection, "SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'", row -> row.getString(1));
  }

  @Override
  public PreparedStatement prepare(
      Connection connection, String sql, Duration timeout, int fetchRows) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    // With any other size the driver keeps the whole result in memory.
    statement.setFetchSize(Integer.MIN_VALUE);
    return statement;
  }

  @Override
  public ResultRows rows(ResultSet result, List<SqlColumn> columns) {
    return new MySqlRows(result, columns);
  }

  @Override
  public @Nullable Serializable parameter(SqlColumn column, Value value) {
    return MySqlTypes.parameter(column.type(), value);
  }

  @Override
  public String indexHint(String index) {
    return " FORCE INDEX (" + MySqlCatalog.quote(index) + ")";
  }

  @Override
  public Pattern quotedText() {
    return QUOTED;
  }

  @Override
  public ServerLoad load(Connection connection, int tolerated) throws SQLException {
    return MySqlLoad.read(connection, tolerated, settings);
  }

  @Override
  public Fault classify(SQLException failure) {
    return switch (failure.getErrorCode()) {
      case MysqlErrorNumbers.ER_DBACCESS_DENIED_ERROR,
          MysqlErrorNumbers.ER_ACCOUNT_HAS_BEEN_LOCKED,
          MysqlErrorNumbers.ER_HOST_NOT_PRIVILEGED,
          // The server answers some unknown users as if they had an account with an old plugin.
          MysqlErrorNumbers.ER_PLUGIN_IS_NOT_LOADED,
          MysqlErrorNumbers.ER_MUST_CHANGE_PASSWORD_LOGIN ->
          Fault.LOGIN_REFUSED;
      case MysqlErrorNumbers.ER_CON_COUNT_ERROR,
          MysqlErrorNumbers.ER_TOO_MANY_USER_CONNECTIONS,
          MysqlErrorNumbers.ER_USER_LIMIT_REACHED,
          MysqlErrorNumbers.ER_QUERY_INTERRUPTED,
          MysqlErrorNumbers.ER_SESSION_WAS_KILLED,
          MysqlErrorNumbers.ER_LOCK_WAIT_TIMEOUT,
          MysqlErrorNumbers.ER_TABLE_DEF_CHANGED,
          MysqlErrorNumbers.ER_NEED_REPREPARE ->
          Fault.PASSING;
      case MysqlErrorNumbers.ER_QUERY_TIMEOUT -> Fault.TIMED_OUT;
      case MysqlErrorNumbers.ER_VIEW_INVALID,
          MysqlErrorNumbers.ER_NO_SUCH_USER,
          MysqlErrorNumbers.ER_CANT_AGGREGATE_2COLLATIONS,
          MysqlErrorNumbers.ER_INVALID_GROUP_FUNC_USE,
          MysqlErrorNumbers.ER_NET_PACKET_TOO_LARGE ->
          Fault.REJECTED;
      default -> Fault.byStandard(failure);
    };
  }

  @Override
  public void cancel(Connection connection, Statement statement) throws SQLException {
    // Once rows stream, the driver takes the statement for finished and would cancel nothing.
    ((JdbcStatement) statement).getQuery().getStatementExecuting().set(true);
    statement.cancel();
  }
}
