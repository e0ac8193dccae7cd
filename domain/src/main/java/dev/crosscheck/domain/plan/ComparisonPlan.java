package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.result.SchemaDifference;
import dev.crosscheck.domain.value.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that was decided from the job and the two schemas.
 *
 * @param key empty where whole rows are compared
 * @param values the compared columns that are not in the key
 * @param order what makes a row newer than another, for {@code limit} and {@code incremental}
 */
public record ComparisonPlan(
    List<ColumnPair> key,
    List<ColumnPair> values,
    List<ColumnPair> order,
    SidePlan source,
    SidePlan target,
    SchemaDifference schema,
    List<String> excludedColumns)
    implements Serializable {

  public ComparisonPlan {
    key = List.copyOf(key);
    values = List.copyOf(values);
    order = List.copyOf(order);
    excludedColumns = List.copyOf(excludedColumns);
  }

  public SidePlan side(Role role) {
    return role.pick(source, target);
  }

  public boolean isKeyless() {
    return key.isEmpty();
  }

  public boolean isKeyTranslated() {
    return !key.stream().allMatch(ColumnPair::isAsStored);
  }

  /** Whether the key alone tells how new a row is. */
  public boolean isOrderedByKey() {
    return names(key).containsAll(names(order));
  }

  /** The key's pairs, then the others. */
  public List<ColumnPair> pairs() {
    return Stream.concat(key.stream(), values.stream()).toList();
  }

  /** For finding live keys, whatever their other columns hold. */
  public ComparisonPlan withoutValues() {
    return new ComparisonPlan(key, List.of(), order, source, target, schema, excludedColumns);
  }

  /**
   * For choosing keys, when any row counts: a recent change may be the very one that deleted a row,
   * or moved it out of {@code where}.
   */
  public ComparisonPlan keysOnly() {
    return new ComparisonPlan(
        key, List.of(), order, source.anyRow(), target.anyRow(), schema, excludedColumns);
  }

  /**
   * This plan without the pairs that the other lacks, so that rows which agreed under it still do.
   * Empty if the other compares more.
   */
  public Optional<ComparisonPlan> narrowedTo(ComparisonPlan other) {
    List<ColumnPair> shared =
        values.stream()
            .filter(pair -> other.values.stream().anyMatch(pair::joinsSameColumns))
            .toList();
    // Without a key, every column is part of what pairs the rows.
    if (shared.size() < other.values.size() || (isKeyless() && shared.size() < values.size())) {
      return Optional.empty();
    }
    return Optional.of(
        new ComparisonPlan(
            key, shared, order, source, target, other.schema, other.excludedColumns));
  }

  /** The place in {@link #pairs} of the number or time that tells a row's age, or -1. */
  public int ageIndex() {
    if (order.isEmpty() || order.get(0).isConcealed()) {
      return -1;
    }
    boolean rises =
        order
            .get(0)
            .rule()
            .common()
            .is(
                ColumnType.Family.INTEGER,
                ColumnType.Family.DECIMAL,
                ColumnType.Family.DATE,
                ColumnType.Family.TIMESTAMP);
    return rises ? names(pairs()).indexOf(order.get(0).name()) : -1;
  }

  public static List<String> names(List<ColumnPair> pairs) {
    return pairs.stream().map(ColumnPair::name).toList();
  }
}
