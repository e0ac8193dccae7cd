package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.value.ColumnType.Family;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the columns that make one row newer than another.
 *
 * @param key the key's pairs
 * @param values the other compared pairs
 */
record RowOrder(
    ColumnPairing pairing, List<ColumnPair> key, List<ColumnPair> values, Problems problems) {
  /** Takes each side's {@code keyColumn}. */
  List<ColumnPair> of(Scope scope, @Nullable String sourceColumn, @Nullable String targetColumn) {
    if (scope instanceof Scope.ChangedSince changed) {
      return pairing
          .sourceName("mode.changedColumn", changed.column())
          .flatMap(this::changedPair)
          .stream()
          .toList();
    } else if (!(scope instanceof Scope.Newest) && sourceColumn != null) {
      // Here it only tells whether the copy looks behind, which an excluded column cannot.
      return Stream.concat(key.stream(), values.stream())
          .filter(pair -> pair.name().equals(sourceColumn))
          .toList();
    } else if (scope instanceof Scope.Newest && (sourceColumn == null) != (targetColumn == null)) {
      problems.add(
          "A limit scan needs its keyColumn '%s' on both sides; check the name, or set it on each"
              .formatted(sourceColumn != null ? sourceColumn : targetColumn));
    }
    if (sourceColumn == null || targetColumn == null) {
      return key;
    }
    // The key breaks ties, so that the window holds exactly the rows asked for.
    return Stream.concat(
            pairing.pair(sourceColumn, targetColumn).stream(),
            key.stream().filter(pair -> !pair.name().equals(sourceColumn)))
        .toList();
  }

  private Optional<ColumnPair> changedPair(String name) {
    Optional<ColumnPair> pair = pairing.pair(name);
    if (pair.filter(RowOrder::mayHoldTimes).isEmpty()) {
      problems.add(
          "mode.changedColumn: '%s' must be a date or a timestamp that both tables have"
              .formatted(name));
    }
    return pair;
  }

  private static boolean mayHoldTimes(ColumnPair pair) {
    return pair.rule().common().is(Family.TIMESTAMP, Family.DATE, Family.TEXT) || pair.isUntyped();
  }
}
