package dev.crosscheck.domain.equality;

import static dev.crosscheck.domain.value.ColumnType.Family.ANY;
import static dev.crosscheck.domain.value.ColumnType.Family.ARRAY;
import static dev.crosscheck.domain.value.ColumnType.Family.BITS;
import static dev.crosscheck.domain.value.ColumnType.Family.BOOLEAN;
import static dev.crosscheck.domain.value.ColumnType.Family.BYTES;
import static dev.crosscheck.domain.value.ColumnType.Family.DATE;
import static dev.crosscheck.domain.value.ColumnType.Family.DECIMAL;
import static dev.crosscheck.domain.value.ColumnType.Family.DOUBLE;
import static dev.crosscheck.domain.value.ColumnType.Family.INTEGER;
import static dev.crosscheck.domain.value.ColumnType.Family.JSON;
import static dev.crosscheck.domain.value.ColumnType.Family.PADDED_TEXT;
import static dev.crosscheck.domain.value.ColumnType.Family.STRUCT;
import static dev.crosscheck.domain.value.ColumnType.Family.TEXT;
import static dev.crosscheck.domain.value.ColumnType.Family.UNSUPPORTED;

import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.ValueTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Chooses the type in whose terms two columns are compared. */
final class CommonType {
  private CommonType() {}

  /** Null where the two types have no rule. */
  static @Nullable ColumnType of(ColumnType left, ColumnType right) {
    if (left.is(UNSUPPORTED) || right.is(UNSUPPORTED)) {
      return null;
    } else if (left.is(ARRAY) && right.is(ARRAY)) {
      ColumnType element = of(left.element(), right.element());
      return element == null ? null : ColumnType.arrayOf(element);
    } else if (left.is(STRUCT) && right.is(STRUCT)) {
      return ofStructs(left, right);
    } else if (left.family() == right.family() || absorbs(left, right)) {
      return left;
    } else if (absorbs(right, left)) {
      return right;
    }
    boolean writtenAsJson =
        (isText(left) && right.is(STRUCT, ARRAY)) || (isText(right) && left.is(STRUCT, ARRAY));
    return writtenAsJson ? ColumnType.of(JSON) : null;
  }

  /** Whether the other type's values are restated as this one's. */
  private static boolean absorbs(ColumnType type, ColumnType other) {
    boolean whole = other.is(INTEGER) || (other.is(DECIMAL) && other.scale() == 0);
    return other.is(ANY)
        || switch (type.family()) {
          case INTEGER -> isText(other) || other.is(BOOLEAN, BITS);
          case BITS -> isText(other) || other.is(BOOLEAN, BYTES);
          case DECIMAL -> isText(other) || other.is(BOOLEAN, BITS, INTEGER);
          case DOUBLE -> isText(other) || other.is(BITS, INTEGER, DECIMAL);
          case FLOAT -> isText(other) || other.is(BITS, INTEGER, DECIMAL, DOUBLE);
          case PADDED_TEXT, OBJECT_ID -> isText(other);
          case JSON -> isText(other) || other.is(STRUCT, ARRAY);
          case UUID -> isText(other) || other.is(BYTES);
          case GEOMETRY ->
              other.is(BYTES) || (other.is(STRUCT) && Names.of(other.children()).contains("wkb"));
          case DATE, TIME, INTERVAL -> isText(other) || whole;
          case TIMESTAMP -> isText(other) || whole || other.is(DATE);
          case BOOLEAN, TEXT, BYTES, ARRAY, STRUCT, ANY, UNSUPPORTED -> false;
        };
  }

  private static @Nullable ColumnType ofStructs(ColumnType left, ColumnType right) {
    Map<String, String> partners =
        Names.pair(Names.of(left.children()), Names.of(right.children()));
    List<Column> fields = new ArrayList<>();
    for (Column field : left.children()) {
      ColumnType common = of(field.type(), fieldType(right, partners.get(field.name())));
      if (common == null) {
        return null;
      }
      fields.add(new Column(field.name(), common));
    }
    return ColumnType.structOf(fields);
  }

  /** The declared type of a struct's field; ANY for a document's, which has none. */
  static ColumnType fieldType(ColumnType struct, @Nullable String name) {
    for (Column field : struct.children()) {
      if (field.name().equals(name)) {
        return field.type();
      }
    }
    return ValueTypes.ANY;
  }

  static boolean isText(ColumnType type) {
    return type.is(TEXT, PADDED_TEXT);
  }
}
