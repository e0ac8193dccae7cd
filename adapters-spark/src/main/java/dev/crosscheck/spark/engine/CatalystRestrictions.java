package dev.crosscheck.spark.engine;

import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Restriction;
import dev.crosscheck.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.Literal;
import scala.runtime.BoxedUnit;

/**
 * Finds the parts of a condition that compare a column with constants, so that files can be
 * skipped.
 */
record CatalystRestrictions(List<Column> inputs) {
  /** Every row that passes the condition meets all of these. */
  Stream<Restriction> of(Expression condition) {
    if (condition instanceof Alias named) {
      return of(named.child());
    } else if (condition instanceof And both) {
      return Stream.concat(of(both.left()), of(both.right()));
    } else if (condition instanceof BinaryComparison comparison) {
      String symbol = comparison.symbol();
      String mirrored =
          symbol.startsWith("<") ? symbol.replace('<', '>') : symbol.replace('>', '<');
      return Stream.concat(
          compared(comparison.left(), symbol, comparison.right()),
          compared(comparison.right(), mirrored, comparison.left()));
    } else if (condition instanceof In among) {
      // Its list's type differs between Scala's versions, so the tree is walked.
      List<Expression> nodes = new ArrayList<>();
      among.foreach(
          node -> {
            nodes.add(node);
            return BoxedUnit.UNIT;
          });
      return restriction(among.value(), nodes.subList(2, nodes.size()), Restriction.Among::new);
    }
    return Stream.empty();
  }

  private Stream<Restriction> compared(Expression column, String symbol, Expression constant) {
    List<Expression> one = List.of(constant);
    return switch (symbol) {
      case "=" -> restriction(column, one, Restriction.Among::new);
      case ">", ">=" ->
          restriction(column, one, (name, low) -> new Restriction.Between(name, low.get(0), null));
      case "<", "<=" ->
          restriction(
              column, one, (name, high) -> new Restriction.Between(name, Value.NULL, high.get(0)));
      default -> Stream.empty();
    };
  }

  private Stream<Restriction> restriction(
      Expression operand,
      List<Expression> constants,
      BiFunction<String, List<Value>, Restriction> make) {
    if (!(operand instanceof BoundReference reference)) {
      return Stream.empty();
    }
    List<Value> values = new ArrayList<>();
    for (Expression constant : constants) {
      if (constant instanceof Literal literal
          && literal.value() != null
          && literal.dataType().equals(reference.dataType())) {
        values.add(CatalystValues.fromCatalyst(literal.value(), literal.dataType()));
      }
    }
    Column column = inputs.get(reference.ordinal());
    // Spark has other types as text, or orders their NaN in its own way.
    boolean orderedAlike =
        column
            .type()
            .is(
                Family.BOOLEAN,
                Family.INTEGER,
                Family.DECIMAL,
                Family.TEXT,
                Family.DATE,
                Family.TIMESTAMP);
    return orderedAlike && values.size() == constants.size()
        ? Stream.of(make.apply(column.name(), values))
        : Stream.empty();
  }
}
