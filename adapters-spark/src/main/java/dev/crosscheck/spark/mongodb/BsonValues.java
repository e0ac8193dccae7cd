package dev.crosscheck.spark.mongodb;

import dev.crosscheck.domain.value.Limits;
import dev.crosscheck.domain.value.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonBinary;
import org.bson.BsonBinaryReader;
import org.bson.BsonBinarySubType;
import org.bson.BsonDbPointer;
import org.bson.BsonDocument;
import org.bson.BsonRegularExpression;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;

/**
 * Reads one document's fields as values. A type that no other database has becomes a {@link
 * Value.Tagged}.
 */
final class BsonValues {
  static final String BINARY_TAG = "binary";
  private static final int UUID_BYTES = 16;

  private final byte[] bytes;
  private final BsonBinaryReader reader;

  BsonValues(RawBsonDocument document) {
    bytes = document.getBackingArray();
    reader = new BsonBinaryReader(document.getByteBuffer().asNIO());
    reader.readStartDocument();
  }

  static Value of(BsonValue value) {
    BsonValues holder =
        new BsonValues(new RawBsonDocument(new BsonDocument("", value), new BsonDocumentCodec()));
    var unused = holder.nextName();
    return holder.read();
  }

  /** Of the current field's value. */
  BsonType kind() {
    return reader.getCurrentBsonType();
  }

  /** Moves to the next field, whose value must then be read or skipped; null after the last. */
  @Nullable String nextName() {
    return reader.readBsonType() == BsonType.END_OF_DOCUMENT ? null : reader.readName();
  }

  void skip() {
    reader.skipValue();
  }

  Value read() {
    return read(0);
  }

  /** BSON allows a name twice in one document. Keeping either value alone could hide the other. */
  static Value repeated(Value earlier, Value later) {
    List<Value> values = new ArrayList<>();
    if (earlier instanceof Value.Tagged tagged && tagged.tag().equals("repeated")) {
      values.addAll(((Value.Array) tagged.content()).elements());
    } else {
      values.add(earlier);
    }
    values.add(later);
    return new Value.Tagged("repeated", new Value.Array(values));
  }

  private Value read(int depth) {
    return switch (reader.getCurrentBsonType()) {
      case DOUBLE -> new Value.Float64(reader.readDouble());
      case STRING -> string();
      case DOCUMENT -> document(deeper(depth));
      case ARRAY -> array(deeper(depth));
      case BINARY -> binary(reader.readBinaryData());
      case OBJECT_ID -> new Value.ObjectId(reader.readObjectId().toByteArray());
      case BOOLEAN -> new Value.Bool(reader.readBoolean());
      case DATE_TIME -> Value.Timestamp.of(Instant.ofEpochMilli(reader.readDateTime()));
      case INT32 -> new Value.Int(reader.readInt32());
      case INT64 -> new Value.Int(reader.readInt64());
      case DECIMAL128 -> decimal(reader.readDecimal128());
      case TIMESTAMP ->
          new Value.Tagged("timestamp", Value.unsigned(reader.readTimestamp().getValue()));
      case SYMBOL -> new Value.Tagged("symbol", string());
      case JAVASCRIPT -> new Value.Tagged("javascript", string());
      case JAVASCRIPT_WITH_SCOPE ->
          tagged(
              "javascriptWithScope",
              Value.text(reader.readJavaScriptWithScope()),
              document(deeper(depth)));
      case REGULAR_EXPRESSION -> {
        BsonRegularExpression regex = reader.readRegularExpression();
        yield tagged("regex", Value.text(regex.getPattern()), Value.text(regex.getOptions()));
      }
      case DB_POINTER -> {
        BsonDbPointer pointer = reader.readDBPointer();
        yield tagged(
            "dbPointer",
            Value.text(pointer.getNamespace()),
            new Value.ObjectId(pointer.getId().toByteArray()));
      }
      case UNDEFINED -> withoutContent(tagged("undefined"));
      case MIN_KEY -> withoutContent(tagged("minKey"));
      case MAX_KEY -> withoutContent(tagged("maxKey"));
      case NULL, END_OF_DOCUMENT -> withoutContent(Value.NULL);
    };
  }

  private Value withoutContent(Value value) {
    skip();
    return value;
  }

  // As a String, two texts that are not valid UTF-8 could become equal.
  private Value string() {
    int start = reader.getBsonInput().getPosition() + Integer.BYTES;
    skip();
    return new Value.Text(
        Arrays.copyOfRange(bytes, start, reader.getBsonInput().getPosition() - 1));
  }

  private Value document(int depth) {
    Map<String, Value> fields = new LinkedHashMap<>();
    reader.readStartDocument();
    for (String name = nextName(); name != null; name = nextName()) {
      fields.merge(name, read(depth), BsonValues::repeated);
    }
    reader.readEndDocument();
    return new Value.Struct(fields);
  }

  private Value array(int depth) {
    List<Value> elements = new ArrayList<>();
    reader.readStartArray();
    while (reader.readBsonType() != BsonType.END_OF_DOCUMENT) {
      elements.add(read(depth));
    }
    reader.readEndArray();
    return new Value.Array(elements);
  }

  private static int deeper(int depth) {
    if (depth >= Limits.NESTING) {
      throw Limits.nestedTooDeeply();
    }
    return depth + 1;
  }

  private static Value binary(BsonBinary binary) {
    if (binary.getType() == BsonBinarySubType.UUID_STANDARD.getValue()
        && binary.getData().length == UUID_BYTES) {
      return new Value.Uuid(binary.asUuid());
    }
    Value data = new Value.Bytes(binary.getData());
    return binary.getType() == 0
        ? data
        : new Value.Tagged(BINARY_TAG + Byte.toUnsignedInt(binary.getType()), data);
  }

  // By way of its text, since bigDecimalValue refuses a negative zero.
  private static Value decimal(Decimal128 number) {
    if (!number.isFinite()) {
      return new Value.Float64(number.doubleValue());
    }
    return Value.number(
        number.isNegative() ? new BigDecimal(number.toString()) : number.bigDecimalValue());
  }

  private static Value tagged(String tag, Value... parts) {
    return new Value.Tagged(tag, new Value.Array(List.of(parts)));
  }
}
