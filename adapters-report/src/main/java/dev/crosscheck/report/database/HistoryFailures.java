package dev.crosscheck.report.database;

import dev.crosscheck.domain.error.CheckException;
import java.sql.SQLException;
import java.util.Set;

/** Explains a database's refusal by its codes, since drivers' messages quote parts of the URL. */
final class HistoryFailures {
  static final int H2_FILE_IN_USE = 90020;

  private HistoryFailures() {}

  /** Whether the account or the server forbids writing, which no retry would change. */
  static boolean isForbidden(SQLException failure) {
    return lacksPrivilege(failure) || isReadOnly(failure);
  }

  static CheckException explain(Address address, SQLException failure) {
    String why = address.product() == Product.H2 ? ofFile(failure) : ofServer(address, failure);
    return new CheckException("Cannot use " + address + ": " + why);
  }

  private static String ofFile(SQLException failure) {
    return switch (failure.getErrorCode()) {
      case H2_FILE_IN_USE ->
          "another program keeps it open; close that program, or set report.database.url";
      case 90030, 90048 ->
          "it is damaged, or is not a history of this release; restore it, or move it away to start anew";
      case 90028, 90031, 90062, 90097 ->
          "it cannot be written; see to its folder's permissions and free space, or set CROSSCHECK_HOME to another folder";
      default ->
          codes(failure) + "; see that it can be written, or set CROSSCHECK_HOME to another folder";
    };
  }

  private static String ofServer(Address address, SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    String user = "user '" + address.properties().getOrDefault("user", "") + "'";
    if (state.startsWith("28") || state.equals("08004")) {
      return "it refused the login of " + user + "; correct report.database.username and password";
    }
    if (state.equals("3D000") || state.equals("3F000") || failure.getErrorCode() == 1049) {
      return "the server has no such database or schema; create it, or correct the URL";
    }
    if (lacksPrivilege(failure)) {
      return user
          + " lacks a privilege; grant SELECT, INSERT and UPDATE, and CREATE for the first run";
    }
    if (isReadOnly(failure)) {
      return "the server is read-only; name the primary in the URL";
    }
    if (state.startsWith("08")) {
      return "the connection failed or timed out; see that the server is up, and check the URL's host, port and TLS settings";
    }
    return codes(failure) + "; the server's log has the details";
  }

  // PostgreSQL tells by the SQLSTATE, and MySQL by its own code.
  private static boolean lacksPrivilege(SQLException failure) {
    return "42501".equals(failure.getSQLState())
        || Set.of(1044, 1142, 1143).contains(failure.getErrorCode());
  }

  private static boolean isReadOnly(SQLException failure) {
    return "25006".equals(failure.getSQLState())
        || Set.of(1290, 1836).contains(failure.getErrorCode());
  }

  private static String codes(SQLException failure) {
    return "it answered with SQLSTATE "
        + failure.getSQLState()
        + ", code "
        + failure.getErrorCode();
  }
}
