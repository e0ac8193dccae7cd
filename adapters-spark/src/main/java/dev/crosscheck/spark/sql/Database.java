package dev.crosscheck.spark.sql;

import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.spark.server.ThrottleSettings;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A server and an account: what a SQL datasource makes of its settings.
 *
 * @param label names the table, such as {@code mysql shop.orders}
 * @param address names the server in messages, without any secret
 * @param connections the most that may be open at once
 */
public record Database(
    String label,
    String address,
    String username,
    Dialect dialect,
    int connections,
    ThrottleSettings throttle)
    implements Serializable {

  public Table open(@Nullable String table) {
    if (table == null) {
      throw new CheckException(label + ": table is missing; name the table or view to check");
    }
    try (Session session = Session.forCatalog(this)) {
      Optional<Relation> relation =
          session.retrying(() -> session.ask(c -> dialect.describe(c, table)));
      return new SqlTable(this, relation.orElseThrow(() -> absent(table, session)));
    }
  }

  public List<String> listTables() {
    try (Session session = Session.forCatalog(this)) {
      return listTables(session);
    }
  }

  private List<String> listTables(Session session) {
    return session.retrying(() -> session.ask(dialect::listTables)).stream().sorted().toList();
  }

  private CheckException absent(String table, Session session) {
    String wayOut =
        Names.resolve(table, listTables(session))
            .filter(alike -> !alike.equals(table))
            .map(alike -> "did you mean '" + alike + "'?")
            .orElse("check the name, and that user '" + username + "' may SELECT from it");
    return new CheckException(label + ": there is no table or view '" + table + "'; " + wayOut);
  }

  /** Puts a failure in words that name the cause and the way out, and quote no value. */
  CheckException explain(SQLException failure, boolean connected) {
    String said = dialect.withoutSecrets(firstLine(failure));
    String problem =
        switch (dialect.classify(failure)) {
          case LOGIN_REFUSED ->
              "%s refused the login of user '%s' (%s); check username, password and database"
                  .formatted(address, username, said);
          case CONNECTION_LOST ->
              "%s %s (%s); check the address, and that the server is up"
                  .formatted(connected ? "lost the connection to" : "cannot reach", address, said);
          case PASSING -> "%s kept failing (%s); run the check again".formatted(address, said);
          case TIMED_OUT ->
              "a statement was stopped for taking too long (%s); raise throttle.statementTimeout, or index the key"
                  .formatted(said);
          case REJECTED ->
              "%s said: %s. Check the job's names and where, and the user's privileges; if the table was altered meanwhile, run the check again"
                  .formatted(address, said);
          case OTHER ->
              connected
                  ? "reading failed with SQLSTATE %s, error %s, whose message is left out since it can quote values; check where or the view's definition, or exclude a column that cannot be read"
                      .formatted(failure.getSQLState(), failure.getErrorCode())
                  : "cannot connect to %s (%s); check the connection's settings"
                      .formatted(address, said);
        };
    // Without the cause, which Spark would write to its log.
    return new CheckException(label + ": " + problem);
  }

  private static String firstLine(SQLException failure) {
    String line = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    return Fault.ioCause(failure)
        .map(cause -> cause.getClass().getSimpleName() + ": " + cause.getMessage())
        .orElse(line.replaceFirst("\\.$", ""));
  }
}
