package dev.crosscheck.spark.mongodb;

import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.crosscheck.application.table.NewestRows;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The two sides of a window on ordered values: where the newest documents begin, and who is in. */
final class Windows {
  private static final List<BsonType> ORDERED_ALIKE =
      List.of(BsonType.INT64, BsonType.STRING, BsonType.OBJECT_ID, BsonType.DATE_TIME);

  private final Connection connection;
  private final CollectionInfo collection;

  Windows(Connection connection, CollectionInfo collection) {
    this.connection = connection;
    this.collection = collection;
  }

  /**
   * Ranges that hold every document whose field is at or after a value. They leave out only NULL
   * and earlier values of the value's own kind: a time, say, may also be stored as text or a
   * number.
   */
  static List<Range> from(CollectionInfo collection, String field, Value value) {
    List<Range> ranges = new ArrayList<>();
    Range rest = Range.all(field);
    if (!field.equals(Fields.ID)) {
      rest = rest.after(BsonNull.VALUE);
    }
    for (BsonType kind : ORDERED_ALIKE) {
      Optional<BsonValue> bound =
          Spellings.of(value).stream().filter(spelling -> kind(spelling) == kind).findFirst();
      if (bound.isPresent() && keepsOrder(collection, kind, value)) {
        ranges.add(rest.before(least(kind)));
        rest = rest.from(bound.get());
      }
    }
    ranges.add(rest);
    return ranges;
  }

  private static boolean keepsOrder(CollectionInfo collection, BsonType kind, Value value) {
    return switch (kind) {
      case STRING -> collection.ordersTextByCodePoint();
      // A larger or fractional number may equal a double that the server finds a little less.
      case INT64 -> value instanceof Value.Int whole && Math.abs((double) whole.value()) < 0x1p53;
      case OBJECT_ID -> ValueText.of(value).matches("[0-9a-f]{24}");
      default -> true;
    };
  }

  private static BsonValue least(BsonType kind) {
    return switch (kind) {
      case STRING -> new BsonString("");
      case OBJECT_ID -> new BsonObjectId(new ObjectId("0".repeat(24)));
      case DATE_TIME -> new BsonDateTime(Long.MIN_VALUE);
      default -> new BsonInt64(Long.MIN_VALUE);
    };
  }

  private static BsonType kind(BsonValue value) {
    return Numbers.finite(BsonValues.of(value)) != null ? BsonType.INT64 : value.getBsonType();
  }

  /**
   * Settles one ordering field at a time, since sorting by all of them would need an index on all.
   * Empty where no index leads with the first, or the server orders a field differently.
   */
  Optional<NewestRows> newest(BsonDocument where, List<String> fields, int rows) {
    if (!fields.stream().allMatch(Fields::isPlain)
        || new Indexes(connection, collection).leading(fields.subList(0, 1)).isEmpty()) {
      return Optional.empty();
    }
    Bson ties = Filters.empty();
    Bson candidates = Filters.and(where, Filters.ne(fields.get(0), BsonNull.VALUE));
    List<Value> oldest = new ArrayList<>();
    long newer = rows - 1L;
    for (String field : fields) {
      if (!holdsOneOrderedKind(ties, field)) {
        return Optional.empty();
      }
      BsonValue value =
          valueAt(Filters.and(candidates, ties), field, Sorts.descending(field), newer);
      if (value == null) {
        // Past the first field, only a write can have taken the document away.
        return oldest.isEmpty() ? Optional.of(new NewestRows.All()) : Optional.empty();
      }
      oldest.add(BsonValues.of(value));
      if (oldest.size() == fields.size()) {
        break;
      }
      Bson later = value.isNull() ? Filters.ne(field, value) : Filters.gt(field, value);
      newer -= count(Filters.and(candidates, ties, later));
      ties = Filters.and(ties, Filters.eq(field, value));
    }
    return Optional.of(new NewestRows.From(oldest));
  }

  private boolean holdsOneOrderedKind(Bson ties, String field) {
    Bson present = Filters.and(ties, Filters.ne(field, BsonNull.VALUE));
    BsonValue least = valueAt(present, field, Sorts.ascending(field), 0);
    BsonValue greatest = valueAt(present, field, Sorts.descending(field), 0);
    if (least == null || greatest == null) {
      return true;
    }
    return kind(least) == kind(greatest)
        && ORDERED_ALIKE.contains(kind(least))
        && (!least.isString() || collection.ordersTextByCodePoint());
  }

  private @Nullable BsonValue valueAt(Bson filter, String field, Bson order, long position) {
    RawBsonDocument document =
        connection
            .find(collection.name(), filter)
            .projection(Projections.include(field))
            .sort(order)
            .skip((int) Math.max(0, position))
            .first();
    return document == null ? null : document.get(field, BsonNull.VALUE);
  }

  private long count(Bson filter) {
    RawBsonDocument count =
        connection
            .aggregate(collection.name(), Aggregates.match(filter), Aggregates.count())
            .first();
    return count == null ? 0 : count.getNumber("count").longValue();
  }
}
