package dev.crosscheck.spark.mysql;

import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import com.mysql.cj.protocol.Resultset;
import com.mysql.cj.protocol.ResultsetRows;
import com.mysql.cj.result.Row;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.ResultRows;
import dev.crosscheck.spark.sql.SqlColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows from beneath the driver's ResultSet, whose getters each take a lock, and can give a
 * zero date only as formatted text.
 */
final class MySqlRows implements ResultRows {
  private final ResultsetRows rows;
  private final MySqlValues[] columns;

  MySqlRows(ResultSet result, List<SqlColumn> columns) {
    rows = ((Resultset) result).getRows();
    this.columns =
        columns.stream()
            .map(column -> new MySqlValues(column.type().family()))
            .toArray(MySqlValues[]::new);
  }

  @Override
  public Value @Nullable [] next() throws SQLException {
    try {
      Row row = rows.next();
      if (row == null) {
        return null;
      }
      Value[] values = new Value[columns.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = row.getValue(i, columns[i]);
      }
      return values;
    } catch (CJException e) {
      throw SQLExceptionsMapping.translateException(e);
    }
  }
}
