package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;

/**
 * A column, or a field inside structs.
 *
 * @param path from the top-level column down to the field itself
 */
record Field(List<NestedField> path) implements Serializable {
  Field {
    path = List.copyOf(path);
  }

  static Field of(NestedField column) {
    return new Field(List.of(column));
  }

  static Optional<Field> withId(StructType struct, int id) {
    for (NestedField field : struct.fields()) {
      if (field.fieldId() == id) {
        return Optional.of(of(field));
      }
      if (field.type().isStructType()) {
        Optional<Field> inner = withId(field.type().asStructType(), id);
        if (inner.isPresent()) {
          return Optional.of(
              new Field(Stream.concat(Stream.of(field), inner.get().path.stream()).toList()));
        }
      }
    }
    return Optional.empty();
  }

  /** The least schema that holds all the fields. */
  static Schema schemaOf(List<Field> fields) {
    StructType struct = StructType.of();
    for (Field field : fields) {
      struct = union(struct, field.branch(0));
    }
    return new Schema(struct.fields());
  }

  NestedField leaf() {
    return path.get(path.size() - 1);
  }

  int id() {
    return leaf().fieldId();
  }

  Type type() {
    return leaf().type();
  }

  Value valueIn(Record row) {
    Object object = row;
    for (NestedField step : path) {
      object = object == null ? null : Values.child((Record) object, step);
    }
    return Values.of(type(), object);
  }

  /** Whether files written under the schema hold this field as it is. Names do not matter. */
  boolean isUnchangedIn(Schema schema) {
    return TypeUtil.indexById(StructType.of(leaf())).values().stream()
        .allMatch(
            part -> {
              Type now = schema.findType(part.fieldId());
              return now != null && (now.isNestedType() || now.equals(part.type()));
            });
  }

  @Override
  public String toString() {
    return path.stream().map(NestedField::name).collect(Collectors.joining("."));
  }

  private NestedField branch(int depth) {
    NestedField step = path.get(depth);
    return depth == path.size() - 1
        ? step
        : NestedField.from(step).ofType(StructType.of(branch(depth + 1))).build();
  }

  private static StructType union(StructType struct, NestedField added) {
    List<NestedField> fields = new ArrayList<>(struct.fields());
    NestedField same = struct.field(added.fieldId());
    if (same == null) {
      // A dropped column, which old deletes still go by, may have the name of a new one.
      String name = added.name() + (struct.field(added.name()) == null ? "" : added.fieldId());
      fields.add(NestedField.from(added).withName(name).build());
    } else if (same.type().isStructType()) {
      StructType merged = same.type().asStructType();
      for (NestedField child : added.type().asStructType().fields()) {
        merged = union(merged, child);
      }
      fields.set(fields.indexOf(same), NestedField.from(same).ofType(merged).build());
    }
    return StructType.of(fields);
  }
}
