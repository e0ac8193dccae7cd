package dev.crosscheck.spark.sql;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of failure that a statement can meet. */
public enum Fault {
  LOGIN_REFUSED,
  /** The server is down, or the connection was cut. */
  CONNECTION_LOST,
  /** Too many connections, a deadlock, a statement that someone killed: worth another try. */
  PASSING,
  TIMED_OUT,
  /** The server objects to the statement, in words that quote none of the table's values. */
  REJECTED,
  /** Anything else. Its message may quote a value, and so is never shown. */
  OTHER;

  /** Goes by the classes of SQLSTATE and the exceptions that JDBC defines. */
  public static Fault byStandard(SQLException failure) {
    if (failure instanceof SQLTimeoutException) {
      return TIMED_OUT;
    }
    String state = requireNonNullElse(failure.getSQLState(), "");
    return switch (state.substring(0, Math.min(2, state.length()))) {
      case "28" -> LOGIN_REFUSED;
      case "08" -> CONNECTION_LOST;
      case "40" -> PASSING;
      case "42", "3D", "3F", "0A", "25", "07" -> REJECTED;
      // Connector/J gives a stream that breaks off no SQLSTATE of its own.
      default ->
          failure instanceof SQLRecoverableException || ioCause(failure).isPresent()
              ? CONNECTION_LOST
              : OTHER;
    };
  }

  static Optional<Throwable> ioCause(SQLException failure) {
    return Stream.iterate(failure.getCause(), Objects::nonNull, Throwable::getCause)
        .filter(IOException.class::isInstance)
        .findFirst();
  }
}
