package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantArray;
import org.apache.iceberg.variants.VariantObject;
import org.apache.iceberg.variants.VariantValue;
import org.jspecify.annotations.Nullable;

/** Turns Iceberg's objects into values: those of its generic readers, and those of its metadata. */
final class Values {
  private Values() {}

  static Value of(Type type, @Nullable Object object) {
    if (object == null) {
      return Value.NULL;
    }
    return switch (type.typeId()) {
      case BOOLEAN -> new Value.Bool((Boolean) object);
      case INTEGER, LONG -> new Value.Int(((Number) object).longValue());
      case DECIMAL -> Value.number((BigDecimal) object);
      case FLOAT -> new Value.Float32((Float) object);
      case DOUBLE -> new Value.Float64(((Number) object).doubleValue());
      case STRING -> Value.text(object.toString());
      case FIXED, BINARY -> new Value.Bytes(bytes(object));
      case UUID ->
          new Value.Uuid(object instanceof UUID uuid ? uuid : UUIDUtil.convert(bytes(object)));
      case DATE ->
          new Value.Date(object instanceof LocalDate date ? date.toEpochDay() : (Integer) object);
      case TIME ->
          new Value.Time(
              object instanceof LocalTime time ? time.toNanoOfDay() : (Long) object * 1000);
      case TIMESTAMP ->
          object instanceof Long micros ? Value.Timestamp.ofMicros(micros) : timestamp(object);
      case TIMESTAMP_NANO -> object instanceof Long nanos ? ofNanos(nanos) : timestamp(object);
      case LIST -> list(type.asListType().elementType(), (List<?>) object);
      case MAP -> map(type.asMapType(), (Map<?, ?>) object);
      case STRUCT -> struct(type.asStructType(), (Record) object);
      case VARIANT -> variant(((Variant) object).value());
      default -> throw new UnsupportedOperationException("the type " + type + " is not supported");
    };
  }

  /** Goes by ID, since the record may have been read with more fields, or under other names. */
  static @Nullable Object child(Record record, NestedField field) {
    return record.getField(record.struct().field(field.fieldId()).name());
  }

  private static byte[] bytes(Object object) {
    if (object instanceof byte[] bytes) {
      return bytes.clone();
    }
    ByteBuffer buffer = ((ByteBuffer) object).duplicate();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  private static Value timestamp(Object object) {
    return object instanceof OffsetDateTime instant
        ? Value.Timestamp.of(instant.toInstant())
        : Value.Timestamp.of((LocalDateTime) object);
  }

  private static Value ofNanos(long nanos) {
    return Value.Timestamp.of(Instant.ofEpochSecond(0, nanos));
  }

  private static Value list(Type elementType, List<?> elements) {
    return new Value.Array(elements.stream().map(element -> of(elementType, element)).toList());
  }

  private static Value map(Types.MapType type, Map<?, ?> entries) {
    Map<String, Value> fields = new LinkedHashMap<>();
    entries.forEach(
        (key, value) ->
            fields.put(ValueText.of(of(type.keyType(), key)), of(type.valueType(), value)));
    return new Value.Struct(fields);
  }

  private static Value struct(StructType type, Record record) {
    Map<String, Value> fields = new LinkedHashMap<>();
    for (NestedField field : type.fields()) {
      fields.put(field.name(), of(field.type(), child(record, field)));
    }
    return new Value.Struct(fields);
  }

  private static Value variant(VariantValue value) {
    return switch (value.type()) {
      case NULL -> Value.Null.JSON;
      case OBJECT -> variantObject(value.asObject());
      case ARRAY -> variantArray(value.asArray());
      case BOOLEAN_TRUE, BOOLEAN_FALSE -> primitive(Types.BooleanType.get(), value);
      case INT8, INT16, INT32, INT64 -> primitive(Types.LongType.get(), value);
      case DECIMAL4, DECIMAL8, DECIMAL16 -> Value.number((BigDecimal) value.asPrimitive().get());
      case FLOAT -> primitive(Types.FloatType.get(), value);
      case DOUBLE -> primitive(Types.DoubleType.get(), value);
      case STRING -> primitive(Types.StringType.get(), value);
      case BINARY -> primitive(Types.BinaryType.get(), value);
      case UUID -> primitive(Types.UUIDType.get(), value);
      case DATE -> primitive(Types.DateType.get(), value);
      case TIME -> primitive(Types.TimeType.get(), value);
      case TIMESTAMPTZ, TIMESTAMPNTZ -> primitive(Types.TimestampType.withZone(), value);
      case TIMESTAMPTZ_NANOS, TIMESTAMPNTZ_NANOS ->
          primitive(Types.TimestampNanoType.withZone(), value);
    };
  }

  private static Value primitive(Type type, VariantValue value) {
    return of(type, value.asPrimitive().get());
  }

  private static Value variantObject(VariantObject object) {
    Map<String, Value> fields = new LinkedHashMap<>();
    object.fieldNames().forEach(name -> fields.put(name, variant(object.get(name))));
    return new Value.Struct(fields);
  }

  private static Value variantArray(VariantArray array) {
    return new Value.Array(
        IntStream.range(0, array.numElements()).mapToObj(i -> variant(array.get(i))).toList());
  }
}
