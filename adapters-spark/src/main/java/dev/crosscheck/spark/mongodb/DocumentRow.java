package dev.crosscheck.spark.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** One document at a time as a row. It finds each top-level field, and decodes those asked for. */
final class DocumentRow {
  private static final int MOST_FIELDS = 10_000;

  private final String label;
  private final List<ColumnPath> columns;
  private final Field[] columnFields;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Field start = new Field("");
  private byte[] bson = new byte[0];
  private long row;

  /** A top-level name, and where the last document that had it holds its value. */
  private static final class Field {
    final byte[] name;
    // Documents mostly list their fields in one order, so a guess spares a hash look-up.
    @Nullable Field successor;
    long lastRow = -1;
    BsonType type = BsonType.NULL;
    int offset;
    @Nullable Value decoded;

    Field(String name) {
      this.name = (name + '\0').getBytes(UTF_8);
    }

    boolean isNamedAt(byte[] bson, int at) {
      return at + name.length <= bson.length
          && Arrays.equals(name, 0, name.length, bson, at, at + name.length);
    }
  }

  DocumentRow(String label, List<ColumnPath> columns) {
    this.label = label;
    this.columns = columns;
    columnFields = columns.stream().map(path -> field(path.column())).toArray(Field[]::new);
  }

  void load(RawBsonDocument document) {
    bson = document.getBackingArray();
    row++;
    Field previous = start;
    for (int at = document.getByteOffset() + Integer.BYTES; bson[at] != 0; ) {
      BsonType type = BsonValues.type(bson, at);
      Field field = previous.successor;
      int value;
      if (field != null && field.isNamedAt(bson, at + 1)) {
        value = at + 1 + field.name.length;
      } else {
        value = BsonValues.terminator(bson, at + 1) + 1;
        field = field(new String(bson, at + 1, value - at - 2, UTF_8));
        previous.successor = field;
      }
      field.decoded =
          field.lastRow == row
              ? BsonValues.repeated(value(field), BsonValues.read(type, bson, value, 0))
              : null;
      field.lastRow = row;
      field.type = type;
      field.offset = value;
      previous = field;
      at = BsonValues.end(type, bson, value);
    }
  }

  Value get(int column) {
    Field field = columnFields[column];
    Value value = field.lastRow == row ? value(field) : Value.NULL;
    ColumnPath path = columns.get(column);
    return path.names().size() == 1 ? value : path.descend(value);
  }

  /** The top-level fields of the documents so far, in the order first met. */
  List<String> fieldNames() {
    return fields.entrySet().stream()
        .filter(field -> field.getValue().lastRow >= 0)
        .map(Map.Entry::getKey)
        .toList();
  }

  private Value value(Field field) {
    if (field.decoded == null) {
      field.decoded = BsonValues.read(field.type, bson, field.offset, 0);
    }
    return field.decoded;
  }

  private Field field(String name) {
    if (fields.size() >= MOST_FIELDS && !fields.containsKey(name)) {
      throw new CheckException(
          label
              + " has more than 10,000 different top-level fields; check a view that gathers"
              + " them in one field");
    }
    return fields.computeIfAbsent(name, Field::new);
  }
}
