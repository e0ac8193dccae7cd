package dev.crosscheck.domain.equality;

import dev.crosscheck.domain.job.Tolerance;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueTypes;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a source column and a target column are compared, chosen from their two types. */
public final class Rule implements Serializable {
  private static final long serialVersionUID = 1;

  private final ColumnType source;
  private final ColumnType target;
  private final ColumnType common;
  private final @Nullable Tolerance tolerance;
  private final Equality equality;
  private final boolean documentAgainstText;

  private Rule(
      ColumnType source,
      ColumnType target,
      ColumnType common,
      @Nullable Tolerance tolerance,
      Equality equality) {
    this.source = source;
    this.target = target;
    this.common = common;
    this.tolerance = tolerance;
    this.equality = equality;
    this.documentAgainstText = common.is(Family.TEXT) && source.family() != target.family();
  }

  /** Empty where the two types have no rule. */
  public static Optional<Rule> between(ColumnType source, ColumnType target, JsonParser parser) {
    Equality equality = new Equality(new JsonEquality(parser));
    return Optional.ofNullable(CommonType.of(source, target))
        .map(common -> new Rule(source, target, common, null, equality));
  }

  public Rule within(Tolerance tolerance) {
    return new Rule(source, target, common, tolerance, equality);
  }

  /**
   * A key needs one form for all its spellings. Which that is depends on the type, so a
   * collection's field is taken to be of the type that it usually has.
   */
  public Rule forKey() {
    ColumnType usual = CommonType.of(ValueTypes.usual(source), ValueTypes.usual(target));
    if (usual == null) {
      return this;
    }
    boolean refines =
        (documentAgainstText
            ? usual.is(Family.JSON, Family.TIMESTAMP, Family.INTEGER, Family.DECIMAL)
            : common.is(Family.INTEGER) && usual.is(Family.TIMESTAMP));
    return refines ? new Rule(source, target, usual, tolerance, equality) : this;
  }

  /** The type in whose terms both sides are compared. */
  public ColumnType common() {
    return common;
  }

  public boolean same(Value sourceValue, Value targetValue) {
    if (equality.same(sourceValue, source, targetValue, target)) {
      return true;
    } else if (tolerance == null) {
      return false;
    }
    BigDecimal left = numberIn(sourceValue);
    BigDecimal right = numberIn(targetValue);
    return left != null && right != null && tolerance.covers(left, right);
  }

  private @Nullable BigDecimal numberIn(Value value) {
    return value instanceof Value.Text text && !common.is(Family.ANY)
        ? Numbers.parse(text.string())
        : Numbers.finite(value);
  }

  /** Whether two values of one side mean the same. */
  public boolean sameWithin(Role role, Value left, Value right) {
    ColumnType type = role.pick(source, target);
    return equality.same(left, type, right, type);
  }

  /**
   * A cheap form for digests. Values with one form are {@link #same}; values that are the same
   * usually have one form.
   */
  public Value quickForm(Role role, Value value) {
    if (documentAgainstText && isLikeJson(role, value)) {
      return Conversion.toJson(value);
    }
    return Conversion.toward(common, value);
  }

  private boolean isLikeJson(Role role, Value value) {
    return role.pick(source, target).family() == Family.ANY
        ? Conversion.isContainer(value)
        : value instanceof Value.Text text && JsonSpacing.opensLikeJson(text.bytes());
  }

  /** The form by which keys pair: one for all values that are the same. */
  public Value keyForm(Value value) {
    Value converted = Conversion.toward(common, value);
    if (common.family() == Family.JSON && (source.is(Family.ANY) || target.is(Family.ANY))) {
      return equality.json().documentForm(converted);
    }
    return converted instanceof Value.Int || converted instanceof Value.Text
        ? converted
        : canonical(converted, common);
  }

  private Value canonical(Value value, ColumnType type) {
    if (value instanceof Value.Json) {
      // A struct cannot tell a null member from an absent one.
      boolean typed =
          source.is(Family.STRUCT, Family.ARRAY) || target.is(Family.STRUCT, Family.ARRAY);
      return equality.json().canonical(value, !typed);
    } else if (value instanceof Value.Array array) {
      ColumnType element = type.is(Family.ARRAY) ? type.element() : ValueTypes.ANY;
      return new Value.Array(array.elements().stream().map(e -> canonical(e, element)).toList());
    } else if (value instanceof Value.Struct struct) {
      Map<String, Value> fields = new LinkedHashMap<>(struct.fields());
      fields.replaceAll((name, field) -> canonical(field, CommonType.fieldType(type, name)));
      return new Value.Struct(fields);
    }
    return value instanceof Value.Float64 && type.is(Family.ANY)
        ? NumberConversion.toExact(type, value)
        : value;
  }

  /**
   * Whether each key form has only one spelling on that side, which {@link #spelling} then gives.
   * Text that is read as a number has many, so an index cannot be asked for it.
   */
  public boolean hasOneSpelling(Role role) {
    ColumnType own = role.pick(source, target);
    if (common.is(Family.JSON, Family.ARRAY, Family.STRUCT, Family.GEOMETRY, Family.INTERVAL)) {
      return false;
    }
    return own.family() == common.family()
        || (own.is(Family.ANY) && !common.is(Family.PADDED_TEXT))
        || (common.is(Family.UUID) && own.is(Family.BYTES))
        || (!common.is(Family.FLOAT, Family.DOUBLE)
            && own.is(Family.INTEGER, Family.DECIMAL, Family.BITS, Family.BOOLEAN, Family.DATE));
  }

  /**
   * A key form as that side would store it. A time is rounded down to the side's unit; a form that
   * the side cannot store is returned as it is.
   */
  public Value spelling(Role role, Value keyForm) {
    ColumnType own = role.pick(source, target);
    if (own.is(Family.DATE) && keyForm instanceof Value.Timestamp at) {
      return new Value.Date(at.wallClock().toLocalDate().toEpochDay());
    }
    return own.is(Family.INTEGER, Family.DECIMAL)
        ? TemporalConversion.toInteger(common, keyForm)
        : Conversion.toward(own, keyForm);
  }

  /** For people: what the two columns are compared as. */
  public String describe() {
    String kind =
        switch (common.family()) {
          case INTEGER, DECIMAL, BITS -> "exact numbers";
          case PADDED_TEXT -> "text, without padding";
          case JSON -> "JSON";
          case ANY -> "each value's type";
          default -> ColumnType.of(common.family()).name();
        };
    return "as " + kind + (tolerance == null ? "" : ", within a tolerance");
  }
}
