package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCursor;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The documents that one query finds. A failure within the first page starts it again; later, the
 * reading fails, since nothing tells which documents are still to come.
 */
final class QueryPages implements Pages {
  private final ThrottledReader reader;
  private final FindIterable<RawBsonDocument> query;
  private final boolean fitsOnePage;
  private final int examined;
  private @Nullable MongoCursor<RawBsonDocument> cursor;
  private boolean ended;

  private QueryPages(
      ThrottledReader reader,
      FindIterable<RawBsonDocument> query,
      boolean fitsOnePage,
      int examined) {
    this.examined = examined;
    this.reader = reader;
    this.query = query;
    this.fitsOnePage = fitsOnePage;
  }

  /** A query that examines about so many documents, no more than a statement's worth. */
  static QueryPages bounded(ThrottledReader reader, Bson filter, int examined) {
    return new QueryPages(reader, reader.find(filter).batchSize(Integer.MAX_VALUE), true, examined);
  }

  /** A view's one cursor, whose time limit would add up over all of its batches. */
  static QueryPages streaming(ThrottledReader reader, Bson filter) {
    FindIterable<RawBsonDocument> query = reader.find(filter).batchSize(reader.statementRows());
    if (reader.endpoint().throttle().statementTimeout() == null) {
      query.maxTime(0, TimeUnit.MILLISECONDS);
    }
    return new QueryPages(reader, query, false, 0);
  }

  @Override
  public @Nullable List<RawBsonDocument> next() {
    if (ended) {
      return null;
    }
    MongoCursor<RawBsonDocument> open = cursor;
    return open == null ? reader.page(examined, this::first) : reader.page(() -> further(open));
  }

  private List<RawBsonDocument> first() {
    close();
    MongoCursor<RawBsonDocument> opened = query.cursor();
    cursor = opened;
    return fill(opened);
  }

  private List<RawBsonDocument> further(MongoCursor<RawBsonDocument> open) {
    try {
      return fill(open);
    } catch (MongoException e) {
      throw MongoDbFailures.explain(reader.endpoint(), e);
    }
  }

  private List<RawBsonDocument> fill(MongoCursor<RawBsonDocument> open) {
    List<RawBsonDocument> page =
        Pages.fill(open, fitsOnePage ? Long.MAX_VALUE : reader.statementRows());
    ended = !open.hasNext();
    return page;
  }

  @Override
  public void close() {
    if (cursor != null) {
      cursor.close();
    }
  }
}
