package dev.crosscheck.spark.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Limits;
import dev.crosscheck.domain.value.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.bson.BsonBinarySubType;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.types.Decimal128;

/**
 * Turns BSON into values, straight from its bytes: the driver's reader makes a String of every name
 * and text. A type that no other database has becomes a {@link Value.Tagged}.
 */
final class BsonValues {
  static final String BINARY_TAG = "binary";

  private static final int OBJECT_ID_BYTES = 12;
  private static final int UUID_BYTES = 16;
  private static final int DECIMAL_EXPONENT_BIAS = 6176;
  private static final int DECIMAL_EXPONENT_SHIFT = 49;
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private BsonValues() {}

  static Value of(BsonValue value) {
    // The holder is no level of the value.
    RawBsonDocument holder =
        new RawBsonDocument(new BsonDocument("", value), new BsonDocumentCodec());
    return ((Value.Struct)
            read(BsonType.DOCUMENT, holder.getBackingArray(), holder.getByteOffset(), -1))
        .field("");
  }

  /** The value that starts at an offset, so many documents and arrays deep. */
  static Value read(BsonType type, byte[] bson, int at, int depth) {
    return switch (type) {
      case DOUBLE -> new Value.Float64(Double.longBitsToDouble(int64(bson, at)));
      case STRING -> string(bson, at);
      case DOCUMENT -> document(bson, at, deeper(depth));
      case ARRAY -> array(bson, at, deeper(depth));
      case BINARY -> binary(bson, at);
      case OBJECT_ID -> objectId(bson, at);
      case BOOLEAN -> new Value.Bool(bson[at] != 0);
      case DATE_TIME -> Value.Timestamp.of(Instant.ofEpochMilli(int64(bson, at)));
      case NULL -> Value.NULL;
      case INT32 -> new Value.Int(int32(bson, at));
      case INT64 -> new Value.Int(int64(bson, at));
      case DECIMAL128 -> decimal(int64(bson, at + Long.BYTES), int64(bson, at));
      case TIMESTAMP -> new Value.Tagged("timestamp", Value.unsigned(int64(bson, at)));
      case REGULAR_EXPRESSION -> regularExpression(bson, at);
      case SYMBOL -> new Value.Tagged("symbol", string(bson, at));
      case JAVASCRIPT -> new Value.Tagged("javascript", string(bson, at));
      case JAVASCRIPT_WITH_SCOPE -> {
        int code = at + Integer.BYTES;
        Value scope = document(bson, end(BsonType.STRING, bson, code), deeper(depth));
        yield tagged("javascriptWithScope", string(bson, code), scope);
      }
      case DB_POINTER ->
          tagged("dbPointer", string(bson, at), objectId(bson, end(BsonType.STRING, bson, at)));
      case UNDEFINED -> tagged("undefined");
      case MIN_KEY -> tagged("minKey");
      case MAX_KEY -> tagged("maxKey");
      case END_OF_DOCUMENT -> throw damaged();
    };
  }

  /** Where the value that starts at an offset ends. */
  static int end(BsonType type, byte[] bson, int at) {
    return switch (type) {
      case NULL, UNDEFINED, MIN_KEY, MAX_KEY -> at;
      case BOOLEAN -> at + 1;
      case INT32 -> at + Integer.BYTES;
      case DOUBLE, DATE_TIME, INT64, TIMESTAMP -> at + Long.BYTES;
      case OBJECT_ID -> at + OBJECT_ID_BYTES;
      case DECIMAL128 -> at + 2 * Long.BYTES;
      case DOCUMENT, ARRAY, JAVASCRIPT_WITH_SCOPE -> at + int32(bson, at);
      case STRING, SYMBOL, JAVASCRIPT -> at + Integer.BYTES + int32(bson, at);
      case BINARY -> at + Integer.BYTES + 1 + int32(bson, at);
      case DB_POINTER -> at + Integer.BYTES + int32(bson, at) + OBJECT_ID_BYTES;
      case REGULAR_EXPRESSION -> terminator(bson, terminator(bson, at) + 1) + 1;
      case END_OF_DOCUMENT -> throw damaged();
    };
  }

  static BsonType type(byte[] bson, int element) {
    BsonType type = BsonType.findByValue(bson[element]);
    if (type == null) {
      throw damaged();
    }
    return type;
  }

  /** The offset of the zero that ends a name. */
  static int terminator(byte[] bson, int name) {
    int at = name;
    while (bson[at] != 0) {
      at++;
    }
    return at;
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

  private static Value document(byte[] bson, int start, int depth) {
    Map<String, Value> fields = new LinkedHashMap<>();
    for (int at = start + Integer.BYTES; bson[at] != 0; ) {
      BsonType type = type(bson, at);
      int nameEnd = terminator(bson, at + 1);
      String name = new String(bson, at + 1, nameEnd - at - 1, UTF_8);
      fields.merge(name, read(type, bson, nameEnd + 1, depth), BsonValues::repeated);
      at = end(type, bson, nameEnd + 1);
    }
    return new Value.Struct(fields);
  }

  private static Value array(byte[] bson, int start, int depth) {
    List<Value> elements = new ArrayList<>();
    for (int at = start + Integer.BYTES; bson[at] != 0; ) {
      BsonType type = type(bson, at);
      int value = terminator(bson, at + 1) + 1;
      elements.add(read(type, bson, value, depth));
      at = end(type, bson, value);
    }
    return new Value.Array(elements);
  }

  private static int deeper(int depth) {
    if (depth >= Limits.NESTING) {
      throw Limits.nestedTooDeeply();
    }
    return depth + 1;
  }

  private static Value string(byte[] bson, int at) {
    int text = at + Integer.BYTES;
    return new Value.Text(Arrays.copyOfRange(bson, text, text + int32(bson, at) - 1));
  }

  private static Value objectId(byte[] bson, int at) {
    return new Value.ObjectId(Arrays.copyOfRange(bson, at, at + OBJECT_ID_BYTES));
  }

  private static Value binary(byte[] bson, int at) {
    byte subtype = bson[at + Integer.BYTES];
    byte[] data = Arrays.copyOfRange(bson, at + Integer.BYTES + 1, end(BsonType.BINARY, bson, at));
    if (subtype == BsonBinarySubType.UUID_STANDARD.getValue() && data.length == UUID_BYTES) {
      ByteBuffer halves = ByteBuffer.wrap(data);
      return new Value.Uuid(new UUID(halves.getLong(), halves.getLong()));
    }
    Value bytes = new Value.Bytes(data);
    return subtype == 0 ? bytes : new Value.Tagged(BINARY_TAG + Byte.toUnsignedInt(subtype), bytes);
  }

  private static Value decimal(long high, long low) {
    long scale = DECIMAL_EXPONENT_BIAS - ((high & Long.MAX_VALUE) >>> DECIMAL_EXPONENT_SHIFT);
    // Most decimals have few digits, and need no BigInteger.
    if (low >= 0 && high << (Long.SIZE - DECIMAL_EXPONENT_SHIFT) == 0 && scale >= 0) {
      return Value.number(high < 0 ? -low : low, (int) scale);
    }
    Decimal128 number = Decimal128.fromIEEE754BIDEncoding(high, low);
    // By way of its text, since bigDecimalValue refuses a negative zero.
    return number.isFinite()
        ? Value.number(new BigDecimal(number.toString()))
        : new Value.Float64(number.doubleValue());
  }

  private static Value regularExpression(byte[] bson, int at) {
    int options = terminator(bson, at) + 1;
    return tagged(
        "regex",
        new Value.Text(Arrays.copyOfRange(bson, at, options - 1)),
        new Value.Text(Arrays.copyOfRange(bson, options, terminator(bson, options))));
  }

  private static Value tagged(String tag, Value... parts) {
    return new Value.Tagged(tag, new Value.Array(List.of(parts)));
  }

  private static int int32(byte[] bson, int at) {
    return (int) INT.get(bson, at);
  }

  private static long int64(byte[] bson, int at) {
    return (long) LONG.get(bson, at);
  }

  private static CheckException damaged() {
    return new CheckException("A document is not valid BSON; run validate on its collection");
  }
}
