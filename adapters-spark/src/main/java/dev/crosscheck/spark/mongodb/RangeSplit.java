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
    ThrottledReader.Target target,
    Read read,
    List<BsonDocument> ranges,
    BsonDocument where,
    BsonDocument selection)
    implements Split {

  @Override
  public RowCursor open() {
    ThrottledReader reader = new ThrottledReader(target);
    List<DocumentCursor.Pass> passes = new ArrayList<>();
    for (BsonDocument range : ranges) {
      passes.addAll(
          DocumentCursor.passes(read, where, filter -> pages(reader, Range.of(range), filter)));
    }
    return new DocumentCursor(reader, read, passes, reader::close);
  }

  private Pages pages(ThrottledReader reader, Range range, BsonDocument filter) {
    if (target.collection().view()) {
      return QueryPages.streaming(reader, Filters.and(range.filter(), filter, selection));
    }
    return range.field().equals(Fields.ID) && filter.isEmpty() && selection.isEmpty()
        ? new IdPages(reader, range)
        : new FilteredPages(reader, range, Filters.and(filter, selection));
  }
}
