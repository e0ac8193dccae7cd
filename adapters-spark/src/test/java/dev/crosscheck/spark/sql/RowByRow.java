package dev.crosscheck.spark.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.contract.Rows;
import java.sql.SQLException;
import java.util.List;

/** Makes every value of a key serve as a range's bound, which a real scan does only by chance. */
public final class RowByRow {
  private RowByRow() {}

  /** Reads a table by statements of one row each, and gives the rows. */
  public static List<List<Value>> scan(Table table, Read read) {
    Walk walk = ((SqlTable) table).planner().wholeTable(read).orElseThrow();
    Projection projection = Projection.of(read, walk.queries()).alsoFetching(walk.columns());
    Steps steps = new WalkSteps(walk, projection, Walk.OPEN, Walk.OPEN);
    Steps single =
        new Steps() {
          private int statements;

          @Override
          public boolean resumable() {
            return steps.resumable();
          }

          @Override
          public boolean hasNext() {
            return steps.hasNext();
          }

          @Override
          public Sql next(Session session, int rows) throws SQLException {
            assertThat(++statements).as("statements, which must come to an end").isLessThan(2000);
            return steps.next(session, 1);
          }

          @Override
          public void reached(Value[] row) {
            steps.reached(row);
          }

          @Override
          public long advance(long rowsGiven) {
            return steps.advance(rowsGiven);
          }
        };
    return Rows.drain(
        new StatementCursor(walk.queries().shortSession(1), true, single, projection), read);
  }
}
