package dev.crosscheck.spark.mongodb;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.ColumnPath;
import dev.crosscheck.domain.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bson.BSONException;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** One document at a time as a row. It notes each top-level field, and decodes those asked for. */
final class DocumentRow {
  private static final int MOST_FIELDS = 10_000;

  private final String label;
  private final List<ColumnPath> columns;
  private final Field[] columnFields;
  private final Map<String, Field> fields = new LinkedHashMap<>();

  /** A top-level name, and its value in the current document. */
  private static final class Field {
    boolean wanted;
    boolean seen;
    @Nullable Value value;
  }

  DocumentRow(String label, List<ColumnPath> columns) {
    this.label = label;
    this.columns = columns;
    columnFields = columns.stream().map(path -> field(path.column())).toArray(Field[]::new);
    fields.values().forEach(field -> field.wanted = true);
  }

  void load(RawBsonDocument document) {
    for (Field field : columnFields) {
      field.value = null;
    }
    try {
      BsonValues values = new BsonValues(document);
      for (String name = values.nextName(); name != null; name = values.nextName()) {
        Field field = field(name);
        field.seen = true;
        if (field.wanted) {
          field.value =
              field.value == null ? values.read() : BsonValues.repeated(field.value, values.read());
        } else {
          values.skip();
        }
      }
    } catch (BSONException e) {
      throw new CheckException(
          label + " has a document that is not valid BSON; run validate on it");
    }
  }

  Value get(int column) {
    Value value = Objects.requireNonNullElse(columnFields[column].value, Value.NULL);
    ColumnPath path = columns.get(column);
    return path.names().size() == 1 ? value : path.descend(value);
  }

  /** The top-level fields of the documents so far, in the order first met. */
  List<String> fieldNames() {
    return fields.entrySet().stream()
        .filter(field -> field.getValue().seen)
        .map(Map.Entry::getKey)
        .toList();
  }

  private Field field(String name) {
    if (fields.size() >= MOST_FIELDS && !fields.containsKey(name)) {
      throw new CheckException(
          label
              + " has more than 10,000 different top-level fields; check a view that gathers them in one field");
    }
    return fields.computeIfAbsent(name, absent -> new Field());
  }
}
