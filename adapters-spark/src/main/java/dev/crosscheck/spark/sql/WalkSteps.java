package dev.crosscheck.spark.sql;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import java.sql.SQLException;
import java.util.List;

/**
 * Reads a range of a walk in short statements. LIMIT ends a statement where every row is wanted and
 * has a position of its own. Otherwise a look ahead in the index finds the position to end at.
 */
final class WalkSteps implements Steps {
  private final Walk walk;
  private final Projection projection;
  private final List<Value> end;
  private final boolean endsByLimit;
  private boolean nullsAreDue;
  private boolean ended;
  private List<Value> position;
  private List<Value> stepStart = Walk.OPEN;
  private List<Value> stepEnd = Walk.OPEN;
  private int stepRows;

  WalkSteps(Walk walk, Projection projection, List<Value> after, List<Value> end) {
    this.walk = walk;
    this.projection = projection;
    this.position = after;
    this.end = end;
    endsByLimit = walk.resumable() && projection.filters().isEmpty();
    nullsAreDue = after.isEmpty() && walk.leavesOutNulls();
  }

  @Override
  public boolean resumable() {
    return walk.resumable();
  }

  @Override
  public boolean hasNext() {
    return !ended;
  }

  @Override
  public Sql next(Session session, int rows) throws SQLException {
    stepRows = rows;
    stepStart = position;
    if (nullsAreDue) {
      return select(walk.nulls());
    }
    if (endsByLimit) {
      return select(walk.range(position, end)).then(walk.orderBy() + walk.queries().limit(0, rows));
    }
    stepEnd = session.onlyRow(walk.positionAhead(position, end, rows), walk.columns());
    Sql step = select(walk.range(position, stepEnd.isEmpty() ? end : stepEnd));
    return walk.resumable() ? step.then(walk.orderBy()) : step;
  }

  private Sql select(List<Sql> range) {
    return projection.select(walk.queries(), walk.index(), range);
  }

  @Override
  public void reached(Value[] row) {
    position =
        walk.columns().stream().map(column -> row[projection.columns().indexOf(column)]).toList();
  }

  @Override
  public long advance(long rowsGiven) {
    if (nullsAreDue) {
      nullsAreDue = false;
      return rowsGiven;
    }
    ended = endsByLimit ? rowsGiven < stepRows : stepEnd.isEmpty();
    if (!endsByLimit) {
      position = stepEnd;
    }
    if (!ended && position.equals(stepStart)) {
      throw new CheckException(
          walk.queries().database().label()
              + ": the server does not compare the values of '"
              + walk.leader().name()
              + "' as it gives them, so it cannot be read in ranges; check a view that casts it");
    }
    return ended ? rowsGiven : Math.max(stepRows, rowsGiven);
  }
}
