package dev.crosscheck.spark.files;

import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import java.io.Closeable;
import java.io.IOException;

/** Gives a key file's rows, and words whatever goes wrong with them. */
final class KeyCursor implements RowCursor {
  private final KeySource file;
  private final Rows rows;

  /** What a format has to supply. */
  interface Rows extends Closeable {
    boolean next() throws IOException;

    Value get(int column);

    default long line() {
      return 0;
    }
  }

  /** Opens the rows in the process that reads them. */
  interface Opener {
    Rows open() throws IOException;
  }

  KeyCursor(KeySource file, Opener opener) {
    this.file = file;
    try {
      rows = opener.open();
    } catch (IOException | RuntimeException e) {
      throw file.failure(e);
    }
  }

  @Override
  public boolean next() {
    if (Thread.currentThread().isInterrupted()) {
      throw CheckException.interrupted();
    }
    try {
      return rows.next();
    } catch (IOException | RuntimeException e) {
      throw file.failure(e);
    }
  }

  @Override
  public Value get(int column) {
    try {
      return rows.get(column);
    } catch (RuntimeException e) {
      throw file.failure(e);
    }
  }

  @Override
  public long line() {
    return rows.line();
  }

  @Override
  public void close() {
    try {
      rows.close();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }
}
