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
  private final Reading reading;
  private final FindIterable<RawBsonDocument> query;
  private final boolean fitsOnePage;
  private final int examined;
  private @Nullable MongoCursor<RawBsonDocument> cursor;
  private boolean ended;

  private QueryPages(
      Reading reading, FindIterable<RawBsonDocument> query, boolean fitsOnePage, int examined) {
    this.examined = examined;
    this.reading = reading;
    this.query = query;
    this.fitsOnePage = fitsOnePage;
  }

  /** A query that examines about so many documents, no more than a statement's worth. */
  static QueryPages bounded(Reading reading, Bson filter, int examined) {
    return new QueryPages(
        reading, reading.find(filter).batchSize(Integer.MAX_VALUE), true, examined);
  }

  /** A view's one cursor, whose time limit would add up over all of its batches. */
  static QueryPages streaming(Reading reading, Bson filter) {
    FindIterable<RawBsonDocument> query = reading.find(filter).batchSize(reading.statementRows());
    if (reading.endpoint().throttle().statementTimeout() == null) {
      query.maxTime(0, TimeUnit.MILLISECONDS);
    }
    return new QueryPages(reading, query, false, 0);
  }

  @Override
  public @Nullable List<RawBsonDocument> next() {
    if (ended) {
      return null;
    }
    MongoCursor<RawBsonDocument> open = cursor;
    return open == null ? reading.page(examined, this::first) : reading.page(() -> further(open));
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
      throw Failures.explain(reading.endpoint(), e);
    }
  }

  private List<RawBsonDocument> fill(MongoCursor<RawBsonDocument> open) {
    List<RawBsonDocument> page =
        Pages.fill(open, fitsOnePage ? Long.MAX_VALUE : reading.statementRows());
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
