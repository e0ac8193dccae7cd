package dev.crosscheck.spark.parquet;

import dev.crosscheck.domain.value.Value;
import java.util.function.LongFunction;
import org.apache.iceberg.shaded.org.apache.parquet.column.ColumnDescriptor;
import org.apache.iceberg.shaded.org.apache.parquet.column.ColumnReader;
import org.apache.iceberg.shaded.org.apache.parquet.column.impl.ColumnReaderImpl;
import org.jspecify.annotations.Nullable;

/**
 * One column of a row group, by row. Rows are asked for in rising order, and any may be left out.
 */
public final class FlatColumn implements LongFunction<Value> {
  private final PageFeed pages;
  private final ColumnDescriptor column;
  private final int defined;
  private final ValueConverter values;
  private @Nullable ColumnReader reader;
  private long position = -1;
  private Value current = Value.NULL;

  FlatColumn(PageFeed pages, ColumnDescriptor column, Decoding decoding) {
    this.pages = pages;
    this.column = column;
    this.defined = column.getMaxDefinitionLevel();
    this.values = new ValueConverter(column.getPrimitiveType(), decoding);
  }

  @Override
  public Value apply(long row) {
    if (row != position) {
      ColumnReader at = reader != null && row < pages.nextRow() ? reader : turnTo(row);
      while (position < row) {
        if (at.getCurrentDefinitionLevel() == defined) {
          at.skip();
        }
        at.consume();
        position++;
      }
      current = at.getCurrentDefinitionLevel() == defined ? values.read(at) : Value.NULL;
    }
    return current;
  }

  /** Moves to the first row of the page that holds the row. */
  private ColumnReader turnTo(long row) {
    long leftInPage = pages.nextRow() - position;
    pages.skipToward(row);
    if (reader == null) {
      reader = new ColumnReaderImpl(column, pages, values, null);
    } else {
      // The reader asks for a page only once it has passed every row of the last.
      for (long i = 0; i < leftInPage; i++) {
        reader.consume();
      }
    }
    position = pages.firstRowOfPage();
    return reader;
  }
}
