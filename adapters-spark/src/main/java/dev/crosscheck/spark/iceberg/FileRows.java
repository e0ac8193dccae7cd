package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.parquet.ParquetFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The rows of one file, deleted ones among them. */
interface FileRows extends Closeable {
  boolean next();

  /** The current row's place in the file, from zero. */
  long position();

  /** The current row's value in one of the fields that it was opened with. */
  Value get(int field);

  /**
   * Opens a span of the file, to read the given fields.
   *
   * @param constants values, by field ID, that are not to be read from the file
   * @param selected rows outside these may be left out
   */
  static FileRows open(
      Storage storage,
      StoredFile file,
      Span span,
      List<Field> fields,
      Map<Integer, Value> constants,
      List<Ranges> selected)
      throws IOException {
    return file.isPlainParquet()
        ? new ParquetRows(
            new ParquetFile(storage.open(file)), storage, span, fields, constants, selected)
        : new GenericRows(storage, file, span, fields, constants);
  }
}
