package dev.crosscheck.spark.engine;

import static org.apache.spark.sql.functions.expr;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.Restriction;
import dev.crosscheck.domain.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.LogicalRDD;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.runtime.AbstractPartialFunction;

/**
 * A user's Spark SQL, which Spark resolves once and tasks then evaluate row by row. So it can stand
 * between two translators, and reads only the columns that it names.
 */
final class CatalystExpression implements SqlCompiler.Expression {
  private static final long serialVersionUID = 1;

  private final String sql;
  private final List<Column> inputs;
  private final List<CatalystValues.Converter> converters;
  private final ColumnType type;
  private final List<Restriction> restrictions;
  private final byte[] frozen;

  // Some expressions keep state between rows, such as a compiled pattern.
  private transient volatile @Nullable ThreadLocal<Expression> copies;

  private CatalystExpression(String sql, List<Column> inputs, Expression bound) {
    this.sql = sql;
    this.inputs = List.copyOf(inputs);
    this.converters = inputs.stream().map(input -> CatalystValues.converter(input.type())).toList();
    this.type = SparkTypes.columnType(bound.dataType());
    this.restrictions = new CatalystRestrictions(inputs).of(bound).toList();
    this.frozen = Frozen.freeze(new byte[0], (Serializable) bound);
  }

  static CatalystExpression compile(SparkSession session, String sql, List<Column> columns) {
    Expression resolved = resolve(session, sql, columns);
    List<Column> inputs = new ArrayList<>();
    Expression bound =
        resolved.transformUp(
            new AbstractPartialFunction<Expression, Expression>() {
              @Override
              public boolean isDefinedAt(Expression node) {
                return true;
              }

              @Override
              public Expression apply(Expression node) {
                return bind(node, columns, inputs);
              }
            });
    return new CatalystExpression(sql, inputs, bound);
  }

  private static Expression resolve(SparkSession session, String sql, List<Column> columns) {
    try {
      JavaSparkContext context = JavaSparkContext.fromSparkContext(session.sparkContext());
      var plan =
          session
              .createDataFrame(context.<Row>emptyRDD(), SparkTypes.structOf(columns))
              .select(expr(sql).as("crosscheck_result"))
              .queryExecution()
              .optimizedPlan();
      if (plan instanceof Project project && project.child() instanceof LogicalRDD) {
        // As a function of its index, since Scala 2.12 and 2.13 have different lists.
        @SuppressWarnings("unchecked")
        var selected = (Function1<Object, Expression>) project.productElement(0);
        return selected.apply(0);
      }
      throw notOfOneRow();
    } catch (Exception e) {
      if (e instanceof AnalysisException invalid) {
        String first = String.valueOf(invalid.getMessage()).strip().lines().findFirst().orElse("");
        throw new CheckException("Spark SQL refuses it: " + first, e);
      }
      throw e;
    }
  }

  private static Expression bind(Expression node, List<Column> columns, List<Column> inputs) {
    if (!node.deterministic() || node instanceof SubqueryExpression) {
      throw notOfOneRow();
    } else if (node instanceof AttributeReference reference) {
      Column column = Names.column(reference.name(), columns).orElseThrow();
      if (column.type().is(ColumnType.Family.UNSUPPORTED)) {
        throw new CheckException("'" + column.name() + "' has a type that cannot be read");
      } else if (!inputs.contains(column)) {
        inputs.add(column);
      }
      return new BoundReference(inputs.indexOf(column), reference.dataType(), true);
    }
    return node;
  }

  private static CheckException notOfOneRow() {
    return new CheckException(
        "it must depend on its own row alone; remove any aggregate, subquery or random function");
  }

  @Override
  public List<Column> inputs() {
    return inputs;
  }

  @Override
  public ColumnType type() {
    return type;
  }

  @Override
  public List<Restriction> restrictions() {
    return restrictions;
  }

  @Override
  public Value evaluate(List<Value> values) {
    Expression expression = copyForThisThread();
    try {
      Object[] row = new Object[values.size()];
      Arrays.setAll(row, i -> converters.get(i).toCatalyst(values.get(i)));
      Object result = expression.eval(new GenericInternalRow(row));
      return CatalystValues.fromCatalyst(result, expression.dataType());
    } catch (CatalystValues.DoesNotFit e) {
      throw failure("Spark SQL cannot hold one of its values, such as a zero date");
    } catch (Exception e) {
      // Spark's own message quotes the value.
      throw failure(
          e instanceof SparkThrowable known && known.getErrorClass() != null
              ? known.getErrorClass()
              : e.getClass().getSimpleName());
    }
  }

  private CheckException failure(String cause) {
    return new SqlCompiler.Failure(
        "The expression %s fails on a row (%s). Guard it with CASE or try_cast, or translate the column first"
            .formatted(sql, cause));
  }

  private Expression copyForThisThread() {
    ThreadLocal<Expression> local = copies;
    if (local == null) {
      local = ThreadLocal.withInitial(() -> (Expression) Frozen.thaw(frozen, 0));
      copies = local;
    }
    return local.get();
  }
}
