package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import java.util.List;

/** One task's pieces of data files. */
record FileSplit(Storage storage, Projection projection, List<Ranges> selected, List<Piece> pieces)
    implements Split {

  @Override
  public RowCursor open() {
    return new LiveRows(this);
  }
}
