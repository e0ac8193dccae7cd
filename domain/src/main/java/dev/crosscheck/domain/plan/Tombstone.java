package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.Conversion;
import dev.crosscheck.domain.value.Numbers;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells a deleted row by the value of one column. */
public record Tombstone(SideColumn column, Set<Value> marks) implements Serializable {
  public Tombstone {
    marks = Set.copyOf(marks);
  }

  /** A mark stands for every value that it spells, since writers differ in the flag's type. */
  static Tombstone of(SideColumn column, List<String> spellings) {
    Set<Value> marks = new HashSet<>();
    for (String spelling : spellings) {
      marks.add(Value.text(spelling));
      marks.add(Conversion.toward(column.type(), Value.text(spelling)));
      BigDecimal number = Numbers.parse(spelling);
      if (number != null) {
        marks.add(Value.number(number));
      }
      Value.Bool flag = Value.Bool.parse(spelling);
      if (flag != null) {
        marks.add(flag);
        marks.add(new Value.Int(flag.value() ? 1 : 0));
      }
    }
    return new Tombstone(column, marks);
  }

  public boolean marks(Value stored) {
    return marks.contains(column.translate(stored));
  }
}
