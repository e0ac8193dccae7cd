package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.value.TemporalText;
import dev.crosscheck.domain.value.Value;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ManifestEvaluator;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Skips the partitions of one spec that hold no selected row, by Iceberg's own projections. */
record PartitionFilter(ManifestEvaluator manifests, Evaluator partitions) {
  // Far from where a transform overflows: the years 1 to 9999.
  private static final long FIRST_SECOND = -62_135_596_800L;
  private static final long LAST_SECOND = 253_402_300_799L;

  static PartitionFilter of(PartitionSpec spec, List<Ranges> columns) {
    Expression rows = Expressions.alwaysTrue();
    for (Ranges column : columns) {
      NestedField field = spec.schema().asStruct().field(column.field().id());
      if (field != null && !spec.getFieldsBySourceId(field.fieldId()).isEmpty()) {
        boolean truncates =
            spec.getFieldsBySourceId(field.fieldId()).stream()
                .anyMatch(part -> part.transform().toString().startsWith("truncate"));
        rows = Expressions.and(rows, condition(field, column, truncates));
      }
    }
    Expression partitions = Projections.inclusive(spec, true).project(rows);
    return new PartitionFilter(
        ManifestEvaluator.forPartitionFilter(partitions, spec, true),
        new Evaluator(spec.partitionType(), partitions, true));
  }

  boolean keeps(ManifestFile manifest) {
    return manifests.eval(manifest);
  }

  boolean keeps(DataFile file) {
    return partitions.eval(file.partition());
  }

  private static Expression condition(NestedField field, Ranges column, boolean truncates) {
    String name = field.name();
    if (column.nulls()) {
      return Expressions.alwaysTrue();
    }
    Expression any = Expressions.alwaysFalse();
    for (Ranges.Range range : column.ranges()) {
      Object low = literal(field.type(), range.low());
      Object high = range.high() == null ? null : literal(field.type(), range.high());
      // Truncating the least integers overflows, and puts them in the highest partition.
      if (low == null && truncates) {
        return Expressions.alwaysTrue();
      }
      Expression within =
          low != null && low.equals(high)
              ? Expressions.equal(name, low)
              : Expressions.and(
                  low == null
                      ? Expressions.alwaysTrue()
                      : Expressions.greaterThanOrEqual(name, low),
                  high == null
                      ? Expressions.alwaysTrue()
                      : Expressions.lessThanOrEqual(name, high));
      any = Expressions.or(any, within);
    }
    return any;
  }

  /** The value rounded down to the type; null where that is not safe. */
  private static @Nullable Object literal(Type type, Value value) {
    return switch (type.typeId()) {
      case INTEGER -> integer(value, Integer.MIN_VALUE / 2, Integer.MAX_VALUE);
      case LONG -> integer(value, Long.MIN_VALUE / 2, Long.MAX_VALUE);
      case STRING ->
          value instanceof Value.Text text && Value.text(text.string()).equals(text)
              ? text.string()
              : null;
      case DATE, TIMESTAMP -> time(type, value);
      default -> null;
    };
  }

  private static @Nullable Long integer(Value value, long least, long greatest) {
    return value instanceof Value.Int number
            && number.value() >= least
            && number.value() <= greatest
        ? number.value()
        : null;
  }

  private static @Nullable Long time(Type type, Value value) {
    if (!(TemporalText.dateAsMidnight(value) instanceof Value.Timestamp at)
        || at.epochSecond() < FIRST_SECOND
        || at.epochSecond() > LAST_SECOND) {
      return null;
    }
    return type.typeId() == Type.TypeID.DATE
        ? Math.floorDiv(at.epochSecond(), 86_400)
        : at.epochSecond() * 1_000_000 + at.nano() / 1000;
  }
}
