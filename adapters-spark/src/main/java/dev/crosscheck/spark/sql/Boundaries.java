package dev.crosscheck.spark.sql;

import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.spark.sql.SqlColumn.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the positions that cut a walk into ranges of about equal numbers of rows. */
final class Boundaries {
  private static final long SPLIT_ROWS = 25_000;
  private static final long SPLIT_BYTES = 16 << 20;
  private static final long LONGEST_STEP = 100_000;
  private static final int STEPS_PER_RANGE = 8;
  private static final int SAMPLES = 32;
  private static final int SAMPLE_ROWS = 500;
  // A range holds at most this many times its share, if the estimate of rows is right.
  private static final double TOLERANCE = 1.5;

  private final Walk walk;
  private final Session session;
  private final TableSize size;
  private final int mostRanges;

  Boundaries(Walk walk, Session session) {
    this.walk = walk;
    this.session = session;
    size = walk.queries().relation().size();
    mostRanges = walk.queries().database().connections();
  }

  /** For a walk that an index serves. Walking it costs the server, so arithmetic comes first. */
  List<List<Value>> indexed() {
    if (size.rows() < 0) {
      return stepped(SPLIT_ROWS);
    }
    if (rangesFor(size.rows()) == 1) {
      return List.of();
    }
    Optional<Span> whole = span(List.of()).filter(this::isEvenlyFilled);
    if (whole.isEmpty()) {
      return stepped(Math.min(LONGEST_STEP, size.rows() / mostRanges / STEPS_PER_RANGE + 1));
    }
    Optional<Span> selected = walk.start().isEmpty() ? whole : span(walk.start());
    return selected
        .map(span -> span.cut(rangesFor((long) (size.rows() * span.width() / whole.get().width()))))
        .orElse(List.of());
  }

  /** For a walk without an index, where each question reads the whole table. */
  List<List<Value>> unindexed() {
    if (mostRanges == 1 || (size.rows() >= 0 && rangesFor(size.rows()) == 1)) {
      return List.of();
    }
    List<SqlColumn> count = List.of(SqlColumn.number("COUNT(*)"));
    Value counted = session.probe(walk.queries().select(count, null, List.of()), count).get(0);
    long rows = ((Value.Int) counted).value();
    int ranges = rangesFor(rows);
    return ranges == 1
        ? List.of()
        : span(List.of())
            .map(span -> span.cut(ranges))
            .orElseGet(() -> marks(rows / ranges, ranges - 1));
  }

  private int rangesFor(long rows) {
    long rowsPerSplit = Math.max(1, Math.min(SPLIT_ROWS, SPLIT_BYTES / size.bytesPerRow()));
    return (int) Math.max(1, Math.min(mostRanges, rows / rowsPerSplit));
  }

  private List<List<Value>> stepped(long step) {
    if (mostRanges == 1) {
      return List.of();
    }
    List<List<Value>> marks = marks(step, Integer.MAX_VALUE);
    int ranges = rangesFor(marks.size() * step);
    return IntStream.range(1, ranges)
        .map(range -> (int) Math.round(range * (marks.size() + 0.5) / ranges) - 1)
        .filter(mark -> mark >= 0 && mark < marks.size())
        .distinct()
        .mapToObj(marks::get)
        .toList();
  }

  // Each mark is found beyond the one before, so they ascend in the server's own order.
  private List<List<Value>> marks(long step, int most) {
    List<List<Value>> marks = new ArrayList<>();
    List<Value> mark = Walk.OPEN;
    while (marks.size() < most) {
      List<Value> next = positionAhead(mark, step);
      if (next.isEmpty() || next.equals(mark)) {
        break;
      }
      marks.add(next);
      mark = next;
    }
    return marks;
  }

  private List<Value> positionAhead(List<Value> after, long rows) {
    return session.probe(walk.positionAhead(after, Walk.OPEN, rows), walk.columns());
  }

  private boolean isEvenlyFilled(Span span) {
    double widthPerRow = span.width() / size.rows();
    if (walk.resumable() && walk.columns().size() == 1 && widthPerRow <= TOLERANCE) {
      return true;
    }
    if (!walk.start().isEmpty() || span.width() < SAMPLES * (double) mostRanges) {
      return false;
    }
    for (List<Value> sample : span.cut(SAMPLES)) {
      List<Value> ahead = positionAhead(sample, SAMPLE_ROWS);
      if (ahead.isEmpty()
          || !(ahead.get(0) instanceof Value.Int reached)
          || (double) reached.value() - ((Value.Int) sample.get(0)).value()
              > TOLERANCE * widthPerRow * SAMPLE_ROWS + 1) {
        return false;
      }
    }
    return true;
  }

  // Asked apart, since not every database takes both from the index at once.
  private Optional<Span> span(List<Sql> conditions) {
    SqlColumn leader = walk.leader();
    // YEAR is a number with a gap in its values.
    if (leader.type().is(Family.INTEGER)
        && leader.hasOrder(Order.BY_VALUE)
        && walk.queries().canHold(leader, new Value.Int(1))
        && extreme("MIN", conditions) instanceof Value.Int least
        && extreme("MAX", conditions) instanceof Value.Int greatest
        && least.value() < greatest.value()) {
      return Optional.of(new Span(least.value(), greatest.value()));
    }
    return Optional.empty();
  }

  private Value extreme(String function, List<Sql> conditions) {
    List<SqlColumn> column = List.of(walk.leader().aggregated(function));
    return session.probe(walk.queries().select(column, walk.index(), conditions), column).get(0);
  }

  /** The least and greatest values of an integer column. */
  private record Span(long least, long greatest) {
    double width() {
      return (double) greatest - least + 1;
    }

    List<List<Value>> cut(int ranges) {
      // The width can pass Long.MAX_VALUE, though no cut does.
      long step = Long.divideUnsigned(greatest - least, ranges);
      return LongStream.range(1, ranges)
          .map(range -> least + range * step)
          .distinct()
          .mapToObj(cut -> List.<Value>of(new Value.Int(cut)))
          .toList();
    }
  }
}
