package dev.crosscheck.spark.sql;

import dev.crosscheck.domain.value.Value;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The decoded rows of one statement. */
public interface ResultRows {
  /** A new array that holds the next row, or null after the last. */
  Value @Nullable [] next() throws SQLException;

  /** Reads one column of a result's current row. */
  interface CellReader {
    Value read(ResultSet result, int index) throws SQLException;
  }

  /** Reads from left to right, as drivers that stream long values demand. */
  static ResultRows of(ResultSet result, List<CellReader> readers) {
    return () -> {
      if (!result.next()) {
        return null;
      }
      Value[] row = new Value[readers.size()];
      for (int i = 0; i < row.length; i++) {
        row[i] = readers.get(i).read(result, i + 1);
      }
      return row;
    };
  }
}
