package dev.crosscheck.spark.sql;

import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.server.ServerLoad;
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

/** What differs from one SQL database to the next, for one server and account. */
public interface Dialect extends Serializable {
  /** Opens a read-only session in UTC. A timeout of zero means that statements have none. */
  Connection connect(Duration timeout) throws SQLException;

  /** Empty if there is no such table or view. */
  Optional<Relation> describe(Connection connection, String table) throws SQLException;

  List<String> listTables(Connection connection) throws SQLException;

  /** Prepares a query whose rows stream, or arrive at most {@code fetchRows} at a time. */
  PreparedStatement prepare(Connection connection, String sql, Duration timeout, int fetchRows)
      throws SQLException;

  /** Decodes a result whose columns are these. */
  ResultRows rows(ResultSet result, List<SqlColumn> columns) throws SQLException;

  /** What to bind for a value, without any loss; null if the column cannot hold that value. */
  @Nullable Serializable parameter(SqlColumn column, Value value);

  /** Follows a table's name, to keep a statement on the index. */
  default String indexHint(String index) {
    return "";
  }

  /** Whether {@code (a, b) > (?, ?)} is read as a range of an index. */
  default boolean seeksByRowComparison() {
    return false;
  }

  /** Matches the literals, quoted names and comments in this database's SQL. */
  Pattern quotedText();

  /** Writes a question mark that is an operator so that the driver takes it for no parameter. */
  default String questionMark() {
    return "?";
  }

  /** How busy the server is. Up to {@code tolerated} threads, the count may include our own. */
  default ServerLoad load(Connection connection, int tolerated) throws SQLException {
    return ServerLoad.IDLE;
  }

  default Fault classify(SQLException failure) {
    return Fault.byStandard(failure);
  }

  /** Stops a statement on the server, from any thread. */
  default void cancel(Connection connection, Statement statement) throws SQLException {
    statement.cancel();
  }

  /** Takes secrets out of a driver's message. */
  default String withoutSecrets(String message) {
    return message;
  }
}
