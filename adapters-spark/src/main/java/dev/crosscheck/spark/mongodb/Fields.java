package dev.crosscheck.spark.mongodb;

import java.util.List;
import java.util.function.BiPredicate;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** How queries name the fields of a document. */
final class Fields {
  static final String ID = "_id";

  private Fields() {}

  /** Whether a filter or a sort takes the name as it is, not as a path or an operator. */
  static boolean isPlain(String name) {
    return !name.isEmpty() && !name.startsWith("$") && !name.contains(".");
  }

  /** The field's whole value, in an expression. */
  static BsonValue expression(String name) {
    return isPlain(name)
        ? new BsonString("$" + name)
        : new BsonDocument("$getField", literal(new BsonString(name)));
  }

  /** A filter for the documents that have one of the fields, in any letter case. */
  static BsonDocument anyOf(List<String> names) {
    BsonArray sought =
        new BsonArray(
            names.stream()
                .map(name -> new BsonDocument("$toLower", literal(new BsonString(name))))
                .toList());
    BsonDocument own =
        BsonDocument.parse(
            "{$map: {input: {$objectToArray: '$$ROOT'}, in: {$toLower: '$$this.k'}}}");
    BsonDocument shared = new BsonDocument("$setIntersection", new BsonArray(List.of(own, sought)));
    return new BsonDocument("$expr", new BsonDocument("$size", shared));
  }

  static BsonDocument literal(BsonValue value) {
    return new BsonDocument("$literal", value);
  }

  static boolean anyAtAnyDepth(BsonValue value, BiPredicate<String, BsonValue> test) {
    if (value.isArray()) {
      return value.asArray().stream().anyMatch(element -> anyAtAnyDepth(element, test));
    }
    return value.isDocument()
        && value.asDocument().entrySet().stream()
            .anyMatch(
                field ->
                    test.test(field.getKey(), field.getValue())
                        || anyAtAnyDepth(field.getValue(), test));
  }
}
