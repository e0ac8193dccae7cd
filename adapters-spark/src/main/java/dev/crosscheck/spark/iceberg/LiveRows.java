package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a split that no delete has removed. */
final class LiveRows implements RowCursor {
  private static final int ROWS_BETWEEN_LOOKS_FOR_INTERRUPTION = 1024;

  private final FileSplit split;
  private final Iterator<Piece> pieces;
  private final @Nullable ColumnPath[] remainders;
  private @Nullable StoredFile file;
  private @Nullable FileRows rows;
  private @Nullable DeletedRows deleted;
  private long seen;

  LiveRows(FileSplit split) {
    this.split = split;
    pieces = split.pieces().iterator();
    remainders =
        split.projection().remainders().stream()
            .map(path -> path.names().size() > 1 ? path : null)
            .toArray(ColumnPath[]::new);
  }

  @Override
  public boolean next() {
    try {
      while (true) {
        if (seen++ % ROWS_BETWEEN_LOOKS_FOR_INTERRUPTION == 0
            && Thread.currentThread().isInterrupted()) {
          throw CheckException.interrupted();
        }
        if (rows != null && rows.next()) {
          if (deleted == null || !deleted.contain(rows)) {
            return true;
          }
        } else if (!openNext()) {
          return false;
        }
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      throw failure(e);
    }
  }

  @Override
  public Value get(int column) {
    try {
      Value value = Objects.requireNonNull(rows).get(column);
      ColumnPath remainder = remainders[column];
      return remainder == null ? value : remainder.descend(value);
    } catch (RuntimeException | LinkageError e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    FileRows open = rows;
    rows = null;
    deleted = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private boolean openNext() throws IOException {
    close();
    if (!pieces.hasNext()) {
      return false;
    }
    Piece piece = pieces.next();
    file = piece.file();
    seen = 0;
    List<Field> fields = new ArrayList<>(split.projection().fields());
    piece.deletes().keyFields().filter(key -> !fields.contains(key)).forEachOrdered(fields::add);
    rows =
        FileRows.open(
            split.storage(), file, piece.span(), fields, piece.constants(), split.selected());
    deleted = piece.deletes().isEmpty() ? null : new DeletedRows(piece, fields, split.storage());
    return true;
  }

  private CheckException failure(Throwable e) {
    return e instanceof CheckException worded
        ? worded
        : split.storage().failure(Objects.requireNonNull(file), e);
  }
}
