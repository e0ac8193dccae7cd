package dev.crosscheck.spark.sql;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells whether an index lies beneath a view's column, by how soon its least value comes. EXPLAIN
 * would say, but on a view MySQL allows it only with more privileges than SELECT.
 */
final class ViewProbe {
  private static final Duration TIMEOUT = Duration.ofMillis(500);
  // A view that is read whole in this time may be treated as indexed too.
  private static final Duration PROMPT = Duration.ofMillis(30);
  private static final int ATTEMPTS = 3;

  private final Queries queries;
  private final Map<String, Boolean> known = new ConcurrentHashMap<>();

  ViewProbe(Queries queries) {
    this.queries = queries;
  }

  boolean isSeekable(Walk walk) {
    return known.computeIfAbsent(walk.leader().name(), name -> answersPromptly(walk));
  }

  private boolean answersPromptly(Walk walk) {
    Sql nothing = queries.select(walk.columns(), null, List.of(Sql.NEVER));
    Sql least = walk.positionAhead(Walk.OPEN, Walk.OPEN, 1);
    try (Session session =
        Session.forRows(queries.database(), 1, queries.relation().size(), TIMEOUT)) {
      session.awaitTurn();
      return session.retrying(
          () -> {
            try {
              for (int i = 0; i < ATTEMPTS; i++) {
                long roundTrip = nanos(session, nothing, walk);
                if (nanos(session, least, walk) - roundTrip < PROMPT.toNanos()) {
                  return true;
                }
              }
            } catch (SQLException e) {
              if (queries.database().dialect().classify(e) != Fault.TIMED_OUT) {
                throw e;
              }
            }
            return false;
          });
    }
  }

  private static long nanos(Session session, Sql query, Walk walk) throws SQLException {
    long start = System.nanoTime();
    session.onlyRow(query, walk.columns());
    return System.nanoTime() - start;
  }
}
