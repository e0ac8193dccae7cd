package dev.crosscheck.spark.mongodb;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The documents whose field lies between two values, in BSON's order over all types.
 *
 * @param lower null for no bound
 * @param upper not itself in the range; null for no bound
 */
record Range(
    String field, @Nullable BsonValue lower, boolean includesLower, @Nullable BsonValue upper) {
  private static final Set<BsonType> SIMPLY_ORDERED =
      Set.of(BsonType.STRING, BsonType.OBJECT_ID, BsonType.DATE_TIME, BsonType.BINARY);

  static Range all(String field) {
    return new Range(field, null, true, null);
  }

  static Range of(BsonDocument document) {
    return new Range(
        document.getString("field").getValue(),
        document.get("lower"),
        document.getBoolean("includesLower").getValue(),
        document.get("upper"));
  }

  /** A form that can be serialized, as a lone BSON value cannot. */
  BsonDocument toDocument() {
    BsonDocument document =
        new BsonDocument("field", new BsonString(field))
            .append("includesLower", BsonBoolean.valueOf(includesLower));
    if (lower != null) {
      document.append("lower", lower);
    }
    return upper == null ? document : document.append("upper", upper);
  }

  Range from(BsonValue value) {
    return new Range(field, value, true, upper);
  }

  Range after(BsonValue value) {
    return new Range(field, value, false, upper);
  }

  Range before(BsonValue value) {
    return new Range(field, lower, includesLower, value);
  }

  /** The pieces between bounds that are in ascending order. */
  List<Range> cutAt(List<BsonValue> bounds) {
    List<Range> pieces = new ArrayList<>();
    Range rest = this;
    for (BsonValue bound : bounds) {
      pieces.add(rest.before(bound));
      rest = rest.from(bound);
    }
    pieces.add(rest);
    return pieces;
  }

  /**
   * A plain {@code $gte} matches only values of its operand's type, and looks inside arrays. It
   * costs the server less than {@code $expr}, so it serves where both mean the same.
   */
  BsonDocument filter() {
    String above = includesLower ? "$gte" : "$gt";
    if (field.equals(Fields.ID) && lower != null && upper != null && alike(lower, upper)) {
      return new BsonDocument(field, new BsonDocument(above, lower).append("$lt", upper));
    }
    BsonArray conditions = new BsonArray();
    if (lower != null) {
      conditions.add(comparison(above, lower));
    }
    if (upper != null) {
      conditions.add(comparison("$lt", upper));
    }
    return conditions.isEmpty()
        ? new BsonDocument()
        : new BsonDocument("$expr", new BsonDocument("$and", conditions));
  }

  private BsonDocument comparison(String operator, BsonValue bound) {
    return new BsonDocument(
        operator, new BsonArray(List.of(Fields.expression(field), Fields.literal(bound))));
  }

  private static boolean alike(BsonValue left, BsonValue right) {
    return (isWhole(left) && isWhole(right))
        || (left.getBsonType() == right.getBsonType()
            && SIMPLY_ORDERED.contains(left.getBsonType()));
  }

  private static boolean isWhole(BsonValue value) {
    return value.isInt32() || value.isInt64();
  }
}
