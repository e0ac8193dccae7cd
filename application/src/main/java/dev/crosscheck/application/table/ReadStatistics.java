package dev.crosscheck.application.table;

import java.io.Serializable;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a reading took and noticed.
 *
 * @param paused time that the throttle held it back
 * @param notes sentences for the report, such as that replica lag was not watched
 * @param fields of an open table: the top-level fields of every row read, asked for or not
 */
public record ReadStatistics(
    Duration longestStatement, Duration paused, Set<String> notes, Set<String> fields)
    implements Serializable {
  public static final ReadStatistics NONE =
      new ReadStatistics(Duration.ZERO, Duration.ZERO, Set.of(), Set.of());

  public ReadStatistics {
    notes = Set.copyOf(notes);
    fields = Set.copyOf(fields);
  }

  public ReadStatistics plus(ReadStatistics other) {
    return new ReadStatistics(
        Collections.max(List.of(longestStatement, other.longestStatement)),
        paused.plus(other.paused),
        union(notes, other.notes),
        union(fields, other.fields));
  }

  /** For one of the cursors that share a connection, each of which reports only its own pauses. */
  public ReadStatistics since(ReadStatistics start) {
    return new ReadStatistics(longestStatement, paused.minus(start.paused), notes, fields);
  }

  public ReadStatistics withFields(Collection<String> read) {
    return new ReadStatistics(longestStatement, paused, notes, Set.copyOf(read));
  }

  private static Set<String> union(Set<String> left, Set<String> right) {
    return Stream.concat(left.stream(), right.stream()).collect(Collectors.toSet());
  }
}
