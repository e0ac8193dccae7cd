package dev.crosscheck.domain.equality;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueText;
import dev.crosscheck.domain.value.ValueTypes;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares JSON text with JSON text, a document, a struct or an array. */
record JsonEquality(JsonParser parser) implements Serializable {
  private static final int DIGITS_THAT_EVERY_DOUBLE_KEEPS = 15;

  private static final ColumnType NUMBER = ColumnType.of(Family.DECIMAL);
  private static final Map<String, ColumnType> WRAPPED_TYPES =
      Map.of(
          "$oid",
          ColumnType.of(Family.OBJECT_ID),
          "$date",
          ValueTypes.DOCUMENT_DATE,
          "$numberInt",
          NUMBER,
          "$numberLong",
          NUMBER,
          "$numberDouble",
          ColumnType.of(Family.DOUBLE),
          "$numberDecimal",
          NUMBER);

  boolean same(Value left, Value right) {
    boolean leftIsText = isText(left);
    boolean rightIsText = isText(right);
    if (leftIsText && rightIsText) {
      return Conversion.toJson(left).equals(Conversion.toJson(right))
          || canonical(left, true).equals(canonical(right, true));
    }
    if (!leftIsText && !rightIsText) {
      return left.equals(right);
    }
    Value tree = parser.parse(((Value.ByteString) (leftIsText ? left : right)).bytes());
    return tree != null && spells(tree, leftIsText ? right : left);
  }

  /** One spelling for all equal JSON texts; text that is not JSON stays as it is. */
  Value canonical(Value text, boolean nullMembersCount) {
    byte[] utf8 = ((Value.ByteString) text).bytes();
    Value tree = parser.parse(utf8);
    return new Value.Json(
        tree == null ? utf8 : ValueText.json(tidy(tree, nullMembersCount)).getBytes(UTF_8));
  }

  /** One form for a document and for every JSON text that spells it. */
  Value documentForm(Value value) {
    Value tree = isText(value) ? parser.parse(((Value.ByteString) value).bytes()) : value;
    if (tree != null && Conversion.isContainer(tree)) {
      return Conversion.toJson(asDocument(tree));
    }
    return isText(value) ? canonical(value, true) : asDocument(value);
  }

  private static Value asDocument(Value tree) {
    Value content = unwrap(tree);
    if (content instanceof Value.Struct object) {
      SortedMap<String, Value> members = object.present();
      members.replaceAll((name, member) -> asDocument(member));
      return new Value.Struct(new Value.Struct(members).present());
    } else if (content instanceof Value.Array array) {
      return new Value.Array(array.elements().stream().map(JsonEquality::asDocument).toList());
    } else if (content instanceof Value.Float64) {
      return NumberConversion.toExact(ValueTypes.ANY, content);
    }
    return content instanceof Value.Null ? Value.NULL : tidy(content);
  }

  private static Value tidy(Value tree) {
    return tidy(tree, true);
  }

  private static Value tidy(Value tree, boolean nullMembersCount) {
    if (tree instanceof Value.Struct object) {
      SortedMap<String, Value> members = object.present();
      members.values().removeIf(member -> !nullMembersCount && member == Value.Null.JSON);
      members.replaceAll((name, member) -> tidy(member, nullMembersCount));
      return new Value.Struct(members);
    } else if (tree instanceof Value.Array array) {
      return new Value.Array(
          array.elements().stream().map(element -> tidy(element, nullMembersCount)).toList());
    }
    // The binlog prints a double's whole binary expansion, and the server its shortest spelling.
    BigDecimal number = Numbers.exact(tree);
    if (number == null || number.precision() <= DIGITS_THAT_EVERY_DOUBLE_KEEPS) {
      return tree;
    }
    double nearest = number.doubleValue();
    return Double.isFinite(nearest) && new BigDecimal(nearest).compareTo(number) == 0
        ? Value.number(Numbers.shortest(nearest))
        : tree;
  }

  private boolean spells(Value json, Value typed) {
    if (typed instanceof Value.Json nested) {
      Value tree = parser.parse(nested.bytes());
      return tree != null && tidy(tree).equals(tidy(json));
    } else if (json instanceof Value.Null || typed == Value.NULL) {
      // A struct has no other way to hold JSON's null.
      return json instanceof Value.Null && typed == Value.NULL;
    } else if (json instanceof Value.Struct object && typed instanceof Value.Struct struct) {
      return Stream.concat(object.fields().keySet().stream(), struct.fields().keySet().stream())
          .distinct()
          .allMatch(name -> spells(object.field(name), struct.field(name)));
    } else if (json instanceof Value.Array left && typed instanceof Value.Array right) {
      return left.elements().size() == right.elements().size()
          && IntStream.range(0, left.elements().size())
              .allMatch(i -> spells(left.elements().get(i), right.elements().get(i)));
    }
    ColumnType type = ValueTypes.of(typed);
    if (json instanceof Value.Struct) {
      Value content = unwrap(json);
      return !type.is(Family.TEXT, Family.BOOLEAN)
          && Conversion.toward(type, content).equals(typed);
    } else if (Numbers.exact(json) != null && !type.is(Family.TEXT, Family.BOOLEAN)) {
      return tidy(json).equals(tidy(typed)) || Conversion.toward(type, json).equals(typed);
    }
    return json.equals(typed);
  }

  /** The value in one of the wrappers in which MongoDB's tools write the types that JSON lacks. */
  private static Value unwrap(Value json) {
    if (!(json instanceof Value.Struct object) || object.fields().size() != 1) {
      return json;
    }
    String name = object.fields().keySet().iterator().next();
    ColumnType type = WRAPPED_TYPES.get(name);
    Value content = type == null ? json : Conversion.toward(type, unwrap(object.field(name)));
    return content instanceof Value.Text ? json : content;
  }

  private static boolean isText(Value value) {
    return value instanceof Value.Text || value instanceof Value.Json;
  }
}
