package dev.crosscheck.domain.equality;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Restates a value in another type's terms. One that has no exact counterpart there stays as it is,
 * and so equals no value of that type.
 */
public final class Conversion {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern OBJECT_ID_TEXT = Pattern.compile("\\p{XDigit}{24}");
  private static final int UUID_BYTES = 16;

  private Conversion() {}

  public static Value toward(ColumnType type, Value value) {
    return switch (type.family()) {
      case INTEGER, DECIMAL, BITS -> NumberConversion.toExact(type, value);
      case DOUBLE -> NumberConversion.toDouble(value);
      case FLOAT -> NumberConversion.toFloat(value);
      case DATE, TIMESTAMP, TIME, INTERVAL -> TemporalConversion.toward(type, value);
      case BOOLEAN -> toBoolean(value);
      case TEXT -> toText(value);
      case PADDED_TEXT -> toText(value) instanceof Value.Text text ? text.unpadded() : value;
      case JSON -> toJson(value);
      case UUID -> toUuid(value);
      case OBJECT_ID -> toObjectId(value);
      case GEOMETRY -> toGeometry(value);
      case ARRAY -> toArray(type, value);
      case STRUCT -> toStruct(type, value);
      case BYTES -> value instanceof Value.Uuid uuid ? bytesOf(uuid.value()) : value;
      case ANY, UNSUPPORTED -> value;
    };
  }

  private static Value toBoolean(Value value) {
    return value instanceof Value.Int number && (number.value() == 0 || number.value() == 1)
        ? new Value.Bool(number.value() == 1)
        : value;
  }

  private static Value toText(Value value) {
    if (value instanceof Value.Text) {
      return value;
    }
    boolean hasSpelling =
        value instanceof Value.ObjectId
            || value instanceof Value.Uuid
            || Numbers.exact(value) != null
            || ((isContainer(value) || value instanceof Value.Float64) && fitsJson(value));
    if (value instanceof Value.Timestamp) {
      return Value.text(ValueText.of(value) + "Z");
    }
    return hasSpelling ? Value.text(ValueText.of(value)) : value;
  }

  static Value toJson(Value value) {
    if (value instanceof Value.Json || value instanceof Value.Text) {
      return new Value.Json(JsonSpacing.squeeze(((Value.ByteString) value).bytes()));
    }
    return isContainer(value) && fitsJson(value)
        ? new Value.Json(ValueText.of(value).getBytes(UTF_8))
        : value;
  }

  static boolean isContainer(Value value) {
    return value instanceof Value.Struct || value instanceof Value.Array;
  }

  private static boolean fitsJson(Value value) {
    if (isContainer(value)) {
      Collection<Value> parts =
          value instanceof Value.Struct struct
              ? struct.fields().values()
              : ((Value.Array) value).elements();
      for (Value part : parts) {
        if (!fitsJson(part)) {
          return false;
        }
      }
      return true;
    }
    return value instanceof Value.Text
        || value instanceof Value.Int
        || value instanceof Value.Null
        || value instanceof Value.Bool
        || value instanceof Value.Decimal
        || (value instanceof Value.Float64 number && Math.abs(number.value()) < 1e15);
  }

  private static Value toUuid(Value value) {
    if (value instanceof Value.Text text && UUID_TEXT.matcher(text.string()).matches()) {
      return new Value.Uuid(UUID.fromString(text.string()));
    } else if (value instanceof Value.Bytes bytes && bytes.bytes().length == UUID_BYTES) {
      ByteBuffer halves = ByteBuffer.wrap(bytes.bytes());
      return new Value.Uuid(new UUID(halves.getLong(), halves.getLong()));
    }
    return value;
  }

  private static Value bytesOf(UUID uuid) {
    ByteBuffer halves = ByteBuffer.wrap(new byte[UUID_BYTES]);
    halves.putLong(uuid.getMostSignificantBits()).putLong(uuid.getLeastSignificantBits());
    return new Value.Bytes(halves.array());
  }

  private static Value toObjectId(Value value) {
    return value instanceof Value.Text text && OBJECT_ID_TEXT.matcher(text.string()).matches()
        ? new Value.ObjectId(HexFormat.of().parseHex(text.string()))
        : value;
  }

  private static Value toGeometry(Value value) {
    if (!(value instanceof Value.Struct struct && struct.field("wkb") instanceof Value.Bytes wkb)) {
      return value;
    }
    Value srid = struct.field("srid") == Value.NULL ? new Value.Int(0) : struct.field("srid");
    if (!(srid instanceof Value.Int number) || number.value() >>> Integer.SIZE != 0) {
      return value;
    }
    byte[] stored = new byte[Integer.BYTES + wkb.bytes().length];
    ByteBuffer.wrap(stored)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt((int) number.value())
        .put(wkb.bytes());
    return new Value.Bytes(stored);
  }

  private static Value toArray(ColumnType type, Value value) {
    if (!(value instanceof Value.Array array) || type.element().family() == Family.ANY) {
      return value;
    }
    return new Value.Array(
        array.elements().stream().map(element -> toward(type.element(), element)).toList());
  }

  private static Value toStruct(ColumnType type, Value value) {
    if (!(value instanceof Value.Struct struct)) {
      return value;
    }
    Map<String, String> own = Names.pair(Names.of(type.children()), struct.fields().keySet());
    Map<String, Value> fields = new LinkedHashMap<>(struct.fields());
    for (Column field : type.children()) {
      String name = own.get(field.name());
      if (name != null) {
        fields.remove(name);
        fields.put(field.name(), toward(field.type(), struct.field(name)));
      }
    }
    return new Value.Struct(fields);
  }
}
