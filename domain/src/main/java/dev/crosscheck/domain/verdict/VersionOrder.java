package dev.crosscheck.domain.verdict;

import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.value.ValueOrder;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;

/** Tells the newer of a key's versions. Writers often give a counter or a time as text. */
public final class VersionOrder {
  private VersionOrder() {}

  public static int compare(List<Value> left, List<Value> right) {
    return ValueOrder.compare(left, right, VersionOrder::compare);
  }

  private static int compare(Value left, Value right) {
    Value leftMeaning = meaning(left);
    Value rightMeaning = meaning(right);
    // A token in hex may happen to have only digits, so both must read alike.
    return leftMeaning.getClass() == rightMeaning.getClass()
            || (Numbers.exact(leftMeaning) != null && Numbers.exact(rightMeaning) != null)
        ? ValueOrder.compare(leftMeaning, rightMeaning)
        : ValueOrder.compare(left, right);
  }

  private static Value meaning(Value value) {
    if (!(value instanceof Value.Text text)) {
      return value;
    }
    String spelled = text.string();
    BigDecimal number =
        spelled.chars().allMatch(Character::isDigit) ? Numbers.parse(spelled) : null;
    return number != null
        ? Value.number(number)
        : Objects.requireNonNullElse(TemporalText.timestamp(spelled), value);
  }
}
