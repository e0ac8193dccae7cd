package dev.crosscheck.spark.mongodb;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The documents in a range of an indexed field that pass a filter. Few may pass, so a limit would
 * not keep a statement short: the index tells where each window of the range ends.
 */
final class FilteredPages implements Pages {
  private final ThrottledReader reader;
  private final Bson filter;
  private @Nullable Range rest;
  private Pages window = () -> null;

  FilteredPages(ThrottledReader reader, Range range, Bson filter) {
    this.reader = reader;
    this.filter = filter;
    rest = range;
  }

  @Override
  public @Nullable List<RawBsonDocument> next() {
    List<RawBsonDocument> page = window.next();
    Range range = rest;
    if (page != null || range == null) {
      return page;
    }
    window.close();
    int size = reader.statementRows();
    BsonValue end = windowEnd(range, size);
    rest = end == null ? null : range.from(end);
    Range covered = end == null ? range : range.before(end);
    window =
        QueryPages.bounded(reader, Filters.and(covered.filter(), filter), end == null ? 0 : size);
    return window.next();
  }

  private @Nullable BsonValue windowEnd(Range range, int size) {
    String field = range.field();
    // Starting past the lower bound gets beyond a value that very many documents share.
    Range beyond = range.lower() == null ? range : range.after(range.lower());
    List<RawBsonDocument> found =
        reader.page(
            () ->
                reader
                    .find(beyond.filter())
                    .projection(Projections.include(field))
                    .sort(Sorts.ascending(field))
                    .skip(size)
                    .limit(1)
                    .into(new ArrayList<>()));
    return found.isEmpty() ? null : found.get(0).get(field, BsonNull.VALUE);
  }

  @Override
  public void close() {
    window.close();
  }
}
