package dev.crosscheck.domain.translate;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Restriction;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.List;

/** Compiles Spark SQL, for the {@code sql} translator and for {@code where} on an Iceberg table. */
public interface SqlCompiler {
  /**
   * Compiles an expression over some of the columns.
   *
   * @throws CheckException if it is not valid, or this engine has no Spark
   */
  Expression compile(String sql, List<Column> columns);

  /** An expression failed on one row. The message quotes none of its values. */
  final class Failure extends CheckException {
    private static final long serialVersionUID = 1;

    public Failure(String message) {
      super(message);
    }
  }

  /** A compiled expression, for use on any thread or machine. */
  interface Expression extends Serializable {
    /** The columns that it reads, in the order that {@link #evaluate} takes their values. */
    List<Column> inputs();

    ColumnType type();

    Value evaluate(List<Value> inputs);

    /** Of a condition: what every row that passes it is known to meet. */
    default List<Restriction> restrictions() {
      return List.of();
    }
  }
}
