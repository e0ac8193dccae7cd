package dev.crosscheck.spark.mongodb;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoCursor;
import com.mongodb.client.model.Sorts;
import java.util.List;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** Every document in a range of {@code _id}s. Each page is a statement of its own. */
final class IdPages implements Pages {
  private final ThrottledReader reader;
  private @Nullable Range rest;

  IdPages(ThrottledReader reader, Range range) {
    this.reader = reader;
    rest = range;
  }

  @Override
  public @Nullable List<RawBsonDocument> next() {
    Range range = rest;
    return range == null ? null : reader.page(() -> read(range));
  }

  private List<RawBsonDocument> read(Range range) {
    int limit = reader.statementRows() + 1;
    List<RawBsonDocument> page;
    try (MongoCursor<RawBsonDocument> cursor =
        reader
            .find(range.filter())
            .sort(Sorts.ascending(Fields.ID))
            .limit(limit)
            .batchSize(limit + 1)
            .cursor()) {
      page = Pages.fill(cursor, limit);
      if (page.size() < limit && !cursor.hasNext()) {
        rest = null;
        return page;
      }
    }
    // Two shards can hold the same _id, so the last one waits for the next page, with its twins.
    BsonValue last = requireNonNull(page.get(page.size() - 1).get(Fields.ID));
    int kept = page.size() - 1;
    while (kept > 0 && last.equals(page.get(kept - 1).get(Fields.ID))) {
      kept--;
    }
    rest = kept == 0 ? range.after(last) : range.from(last);
    return kept == 0 ? page : page.subList(0, kept);
  }
}
