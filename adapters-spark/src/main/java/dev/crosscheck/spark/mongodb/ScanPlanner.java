package dev.crosscheck.spark.mongodb;

import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Shares a collection's documents among its connections. */
final class ScanPlanner {
  private static final int FEWEST_PER_SPLIT = 1000;
  private static final int SAMPLES_PER_SPLIT = 100;
  // Asked for 5% of a collection or more, $sample reads and sorts all of it.
  private static final int DOCUMENTS_PER_SAMPLE = 25;
  // Below this, finding the first and last _id costs more than the plain bounds save.
  private static final int FEWEST_FOR_PLAIN_BOUNDS = 50_000;

  private final Connection connection;
  private final ThrottledReader.Target target;
  private final CollectionInfo collection;
  private final long documents;

  ScanPlanner(Connection connection, ThrottledReader.Target target, long documents) {
    this.connection = connection;
    this.target = target;
    this.documents = documents;
    collection = target.collection();
  }

  Scan plan(Read read, Selection selection) {
    BsonDocument where = Where.checked(connection, collection, read.where());
    BsonDocument selected = new BsonDocument();
    List<List<Range>> shares = List.of();
    if (selection instanceof Selection.From from) {
      String field = from.columns().get(0);
      List<Range> ranges = Windows.from(collection, field, from.values().get(0));
      if (new Indexes(connection, collection).leading(List.of(field)).isEmpty()) {
        selected.append("$or", new BsonArray(ranges.stream().map(Range::filter).toList()));
      } else {
        shares = List.of(ranges);
      }
    } else if (selection instanceof Selection.WithAnyField any) {
      selected.putAll(Fields.anyOf(any.fields()));
    }
    if (shares.isEmpty()) {
      shares = collection.view() ? viewShares(read.splitColumn()) : idShares();
    }
    ThrottledReader.Target shared =
        new ThrottledReader.Target(
            target.endpoint(), collection, shares.size(), target.bytesPerDocument());
    List<Split> splits = new ArrayList<>();
    for (List<Range> share : shares) {
      splits.add(
          new RangeSplit(
              shared, read, share.stream().map(Range::toDocument).toList(), where, selected));
    }
    return new Scan(splits, selection instanceof Selection.All, splits.size());
  }

  private List<List<Range>> viewShares(@Nullable String splitField) {
    List<Range> ranges =
        splitField == null
            ? List.of(Range.all(Fields.ID))
            : Range.all(splitField).cutAt(bounds(splitField, target.connections(), Long.MAX_VALUE));
    return ranges.stream().map(List::of).toList();
  }

  private List<List<Range>> idShares() {
    int count = (int) Math.max(1, Math.min(target.connections(), documents / FEWEST_PER_SPLIT));
    List<BsonValue> bounds = bounds(Fields.ID, count, documents / DOCUMENTS_PER_SAMPLE);
    List<List<Range>> shares = new ArrayList<>();
    for (Range range : Range.all(Fields.ID).cutAt(bounds)) {
      shares.add(documents < FEWEST_FOR_PLAIN_BOUNDS ? List.of(range) : withClosedMiddle(range));
    }
    return shares;
  }

  /** Cuts an open range at its own first and last {@code _id}; see {@link Range#filter}. */
  private List<Range> withClosedMiddle(Range range) {
    List<Range> pieces = new ArrayList<>();
    Range middle = range;
    BsonValue first = range.lower() == null ? firstId(range, Sorts.ascending(Fields.ID)) : null;
    if (first != null) {
      pieces.add(range.before(first));
      middle = range.from(first);
    }
    BsonValue last = range.upper() == null ? firstId(middle, Sorts.descending(Fields.ID)) : null;
    pieces.addAll(middle.cutAt(last == null ? List.of() : List.of(last)));
    return pieces;
  }

  private @Nullable BsonValue firstId(Range range, Bson order) {
    RawBsonDocument document =
        connection
            .find(collection.name(), range.filter())
            .projection(Projections.include(Fields.ID))
            .sort(order)
            .first();
    return document == null ? null : document.get(Fields.ID);
  }

  /** Values that cut the collection into about equal shares, in the server's own order. */
  private List<BsonValue> bounds(String field, int shares, long mostSamples) {
    if (shares == 1) {
      return List.of();
    }
    // $sort would order an array by its least element, but a wrapped value is ordered whole.
    BsonDocument wrapped = new BsonDocument("value", Fields.expression(field));
    List<BsonValue> sample = new ArrayList<>();
    connection
        .aggregate(
            collection.name(),
            Aggregates.sample((int) Math.min((long) shares * SAMPLES_PER_SPLIT, mostSamples)),
            Aggregates.group(wrapped),
            Aggregates.sort(Sorts.ascending(Fields.ID)))
        .forEach(document -> sample.add(document.getDocument(Fields.ID).get("value")));
    sample.removeIf(value -> value == null || value.getBsonType() == BsonType.UNDEFINED);
    return IntStream.range(1, shares)
        .map(share -> share * sample.size() / shares)
        .filter(position -> position > 0)
        .distinct()
        .mapToObj(sample::get)
        .toList();
  }
}
