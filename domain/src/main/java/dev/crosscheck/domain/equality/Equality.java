package dev.crosscheck.domain.equality;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueTypes;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;

/** The definition of "the same value": each is restated in the two types' common one. */
record Equality(JsonEquality json) implements Serializable {

  boolean same(Value left, ColumnType leftColumn, Value right, ColumnType rightColumn) {
    if (left.equals(right)) {
      return true;
    } else if (left == Value.NULL || right == Value.NULL) {
      return false;
    }
    ColumnType leftType = leftColumn.family() == Family.ANY ? ValueTypes.of(left) : leftColumn;
    ColumnType rightType = rightColumn.family() == Family.ANY ? ValueTypes.of(right) : rightColumn;
    boolean documents = leftColumn.family() == Family.ANY && rightColumn.family() == Family.ANY;
    if (documents && (isOnlyItself(leftType) || isOnlyItself(rightType))) {
      return false;
    } else if (leftType.family() == Family.JSON || rightType.family() == Family.JSON) {
      return json.same(left, right);
    } else if (left instanceof Value.Array a && right instanceof Value.Array b) {
      return sameElements(a.elements(), leftType, b.elements(), rightType);
    } else if (left instanceof Value.Struct a && right instanceof Value.Struct b) {
      return sameFields(a, leftType, b, rightType);
    }
    ColumnType common = CommonType.of(leftType, rightType);
    if (common == null) {
      return false;
    }
    return common.family() == Family.JSON
        ? json.same(left, right)
        : Conversion.toward(common, left).equals(Conversion.toward(common, right));
  }

  // Two document stores can hold the same types, so a copy has no reason to change these.
  private static boolean isOnlyItself(ColumnType type) {
    return type.is(Family.TEXT, Family.BOOLEAN, Family.BYTES);
  }

  private boolean sameElements(
      List<Value> left, ColumnType leftType, List<Value> right, ColumnType rightType) {
    return left.size() == right.size()
        && IntStream.range(0, left.size())
            .allMatch(
                i -> same(left.get(i), elementOf(leftType), right.get(i), elementOf(rightType)));
  }

  // An array of several dimensions is declared as one of its innermost elements.
  private static ColumnType elementOf(ColumnType type) {
    return type.family() == Family.ARRAY ? type.element() : type;
  }

  private boolean sameFields(
      Value.Struct left, ColumnType leftType, Value.Struct right, ColumnType rightType) {
    SortedMap<String, Value> leftFields = left.present();
    SortedMap<String, Value> rightFields = right.present();
    // Letter case counts in the names of documents and maps, but not in declared ones.
    boolean declared = !leftType.children().isEmpty() || !rightType.children().isEmpty();
    Map<String, String> partners = Names.pair(leftFields.keySet(), rightFields.keySet());
    return leftFields.size() == rightFields.size()
        && partners.size() == leftFields.size()
        && (declared || leftFields.keySet().equals(rightFields.keySet()))
        && partners.entrySet().stream()
            .allMatch(
                names ->
                    same(
                        left.field(names.getKey()),
                        CommonType.fieldType(leftType, names.getKey()),
                        right.field(names.getValue()),
                        CommonType.fieldType(rightType, names.getValue())));
  }
}
