package dev.crosscheck.spark.sql;

import dev.crosscheck.domain.value.Value;
import java.sql.SQLException;

/** The statements that one cursor runs, one after another. */
interface Steps {
  /** Whether a statement that failed can go on after the last row that it gave. */
  default boolean resumable() {
    return false;
  }

  /** Whether {@link #next} covers about as many rows as it is asked to. */
  default boolean sized() {
    return true;
  }

  boolean hasNext();

  /** The statement to run now. It is asked for again after a failure. */
  Sql next(Session session, int rows) throws SQLException;

  /** Notes the last row that a resumable statement gave, whether or not it then failed. */
  default void reached(Value[] row) {}

  /** Moves past a statement that gave so many rows, and tells how many it covered. */
  long advance(long rowsGiven);

  static Steps once(Sql statement, boolean sized) {
    return new Steps() {
      private boolean ended;

      @Override
      public boolean sized() {
        return sized;
      }

      @Override
      public boolean hasNext() {
        return !ended;
      }

      @Override
      public Sql next(Session session, int rows) {
        return statement;
      }

      @Override
      public long advance(long rowsGiven) {
        ended = true;
        return rowsGiven;
      }
    };
  }
}
