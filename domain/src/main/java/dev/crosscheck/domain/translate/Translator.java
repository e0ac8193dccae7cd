package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;

/** Changes the values of one side's column, as the pipeline is meant to have changed them. */
public interface Translator extends Serializable {
  /**
   * The type of the translated column.
   *
   * @throws CheckException if this translator cannot take such a column
   */
  ColumnType resultType(ColumnType input);

  /** Translates a value of a column of the given type. */
  Value apply(Value value, ColumnType input);
}
