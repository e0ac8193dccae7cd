package dev.crosscheck.spark.mongodb;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** Documents, a few megabytes at a time. No statement runs between two pages. */
interface Pages extends AutoCloseable {
  /** A page ends once it holds this much. */
  long MOST_BYTES = 16 << 20;

  /** The next page, which may be empty; null after the last. */
  @Nullable List<RawBsonDocument> next();

  @Override
  default void close() {}

  /** Reads one page from a server's cursor. */
  static List<RawBsonDocument> fill(Iterator<RawBsonDocument> cursor, long mostDocuments) {
    List<RawBsonDocument> page = new ArrayList<>();
    long bytes = 0;
    // A walk looks one document ahead, so it needs two however large the first is.
    while (page.size() < mostDocuments
        && (bytes < MOST_BYTES || page.size() < 2)
        && cursor.hasNext()) {
      RawBsonDocument document = cursor.next();
      page.add(document);
      bytes += document.getByteLength();
    }
    return page;
  }
}
