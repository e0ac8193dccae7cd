package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoConnectionPoolClearedException;
import com.mongodb.MongoException;
import com.mongodb.MongoExecutionTimeoutException;
import com.mongodb.MongoInterruptedException;
import com.mongodb.MongoOperationTimeoutException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoServerException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import dev.crosscheck.domain.error.CheckException;
import java.util.Set;

/** Sorts the driver's exceptions. Their messages can quote documents, so none is passed on. */
final class MongoDbFailures {
  private static final int UNAUTHORIZED = 13;
  // The driver specification's retryable reads, then a lost cursor and a killed plan or statement.
  private static final Set<Integer> PASSING_CODES =
      Set.of(
          6, 7, 89, 91, 134, 189, 262, 9001, 10107, 11600, 11602, 13435, 13436, 43, 175, 237,
          11601);

  private MongoDbFailures() {}

  static boolean mayPass(MongoException e) {
    return isUnreachable(e)
        || isTimeout(e)
        || PASSING_CODES.contains(e.getCode())
        || (e.getCause() instanceof MongoException cause && mayPass(cause));
  }

  static boolean isTimeout(MongoException e) {
    return e instanceof MongoExecutionTimeoutException
        || e instanceof MongoOperationTimeoutException;
  }

  static boolean isForbidden(MongoException e) {
    return e.getCode() == UNAUTHORIZED;
  }

  static boolean isRefusedLogin(MongoException e) {
    return e instanceof MongoSecurityException;
  }

  private static boolean isUnreachable(MongoException e) {
    return e instanceof MongoSocketException
        || e instanceof MongoTimeoutException
        || e instanceof MongoConnectionPoolClearedException;
  }

  static CheckException explain(Endpoint endpoint, MongoException e) {
    if (e instanceof MongoInterruptedException || Thread.currentThread().isInterrupted()) {
      return CheckException.interrupted();
    }
    return new CheckException(endpoint.label() + ": " + cause(endpoint, e));
  }

  private static String cause(Endpoint endpoint, MongoException e) {
    if (isRefusedLogin(e)) {
      return "the server refused the login of "
          + endpoint.user()
          + "; check username and password, and the uri's authSource";
    }
    if (isForbidden(e)) {
      return endpoint.user()
          + " may not read it; give an account with the role read on "
          + endpoint.database();
    }
    if (isTimeout(e)) {
      return "a statement timed out; raise throttle.statementTimeout, or index the fields in use";
    }
    if (isUnreachable(e)) {
      return "cannot reach "
          + endpoint.address()
          + ", or lost the connection; check that it is up, and the address, TLS and read"
          + " preference";
    }
    String name =
        e instanceof MongoServerException server && server.getErrorCodeName() != null
            ? server.getErrorCodeName()
            : e.getClass().getSimpleName();
    return "a read failed with " + name + " (code " + e.getCode() + "); see the server's log";
  }
}
