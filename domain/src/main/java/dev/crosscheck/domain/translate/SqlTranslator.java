package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.util.List;

/** Applies a Spark SQL expression of the column. */
record SqlTranslator(SqlCompiler.Expression expression) implements Translator {
  @Override
  public ColumnType resultType(ColumnType input) {
    return expression.type();
  }

  @Override
  public Value apply(Value value, ColumnType input) {
    return expression.evaluate(expression.inputs().isEmpty() ? List.of() : List.of(value));
  }
}
