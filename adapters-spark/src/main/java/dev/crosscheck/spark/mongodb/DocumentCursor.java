package dev.crosscheck.spark.mongodb;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.ReadStatistics;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Value;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;

/** The rows of some passes over a collection, one pass after the other. */
final class DocumentCursor implements RowCursor {
  private final ThrottledReader reader;
  private final Iterator<Pass> passes;
  private final DocumentRow row;
  private final Runnable onClose;
  private final ReadStatistics atStart;
  private Pass pass = new Pass(() -> null, false);
  private Iterator<RawBsonDocument> page = Collections.emptyIterator();
  private boolean ended;

  /** Some documents, and whether they are ones that fail {@code where}. */
  record Pass(Pages pages, boolean rejected) {}

  DocumentCursor(ThrottledReader reader, Read read, List<Pass> passes, Runnable onClose) {
    this.reader = reader;
    this.passes = passes.iterator();
    this.onClose = onClose;
    atStart = reader.statistics();
    row = new DocumentRow(reader.endpoint().label(), read.columns());
  }

  /**
   * The passes that a read's {@code where} calls for. A filter cannot be a field of a result, so
   * the rejected documents take a pass of their own.
   */
  static List<Pass> passes(Read read, BsonDocument where, Function<BsonDocument, Pages> pages) {
    Pass accepted = new Pass(pages.apply(where), false);
    if (where.isEmpty() || !read.keepRejected()) {
      return List.of(accepted);
    }
    BsonDocument opposite = new BsonDocument("$nor", new BsonArray(List.of(where)));
    return List.of(accepted, new Pass(pages.apply(opposite), true));
  }

  @Override
  public boolean next() {
    while (true) {
      if (Thread.currentThread().isInterrupted()) {
        throw CheckException.interrupted();
      }
      if (page.hasNext()) {
        row.load(page.next());
        return true;
      }
      if (ended) {
        return false;
      }
      turnPage();
    }
  }

  private void turnPage() {
    page = Collections.emptyIterator();
    List<RawBsonDocument> documents = pass.pages().next();
    if (documents != null) {
      page = documents.iterator();
    } else if (passes.hasNext()) {
      pass.pages().close();
      pass = passes.next();
    } else {
      reader.requireUnchangedCollection();
      ended = true;
    }
  }

  @Override
  public Value get(int column) {
    return row.get(column);
  }

  @Override
  public boolean rejected() {
    return pass.rejected();
  }

  @Override
  public ReadStatistics statistics() {
    return reader.statistics().since(atStart).withFields(row.fieldNames());
  }

  @Override
  public void close() {
    try {
      pass.pages().close();
    } finally {
      onClose.run();
    }
  }
}
