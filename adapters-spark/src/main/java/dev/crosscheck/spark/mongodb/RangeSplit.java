package dev.crosscheck.spark.mongodb;

import com.mongodb.client.model.Filters;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Split;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;

/**
 * One connection's share of a scan.
 *
 * @param ranges as {@link Range#toDocument} writes them
 * @param selection a filter that every wanted document passes, or an empty one
 */
record RangeSplit(
    Reading.Target target,
    Read read,
    List<BsonDocument> ranges,
    BsonDocument where,
    BsonDocument selection)
    implements Split {

  @Override
  public RowCursor open() {
    Reading reading = new Reading(target);
    List<DocumentCursor.Pass> passes = new ArrayList<>();
    for (BsonDocument range : ranges) {
      passes.addAll(
          DocumentCursor.passes(read, where, filter -> pages(reading, Range.of(range), filter)));
    }
    return new DocumentCursor(reading, read, passes, reading::close);
  }

  private Pages pages(Reading reading, Range range, BsonDocument filter) {
    if (target.collection().view()) {
      return QueryPages.streaming(reading, Filters.and(range.filter(), filter, selection));
    }
    return range.field().equals(Fields.ID) && filter.isEmpty() && selection.isEmpty()
        ? new IdPages(reading, range)
        : new FilteredPages(reading, range, Filters.and(filter, selection));
  }
}
