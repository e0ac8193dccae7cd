package dev.crosscheck.spark.sql;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.RowCursor;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Split;
import dev.crosscheck.domain.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses how a table is walked, and cuts the walk into splits. */
final class ScanPlanner {
  private final Queries queries;
  private final Relation relation;
  private final ViewProbe viewProbe;

  ScanPlanner(Queries queries) {
    this.queries = queries;
    this.relation = queries.relation();
    viewProbe = new ViewProbe(queries);
  }

  Scan plan(Read read, Selection selection) {
    Projection projection = Projection.of(read, queries);
    Optional<LowerBound> bound = LowerBound.of(selection, queries);
    Optional<Walk> walk =
        bound.flatMap(from -> ledBy(from.firstColumn()).map(w -> w.startingAt(from.condition())));
    if (walk.isEmpty()) {
      walk = wholeTable(read);
      projection = projection.alsoFilteredBy(bound.map(LowerBound::condition).stream().toList());
    }
    List<Split> splits =
        walk.isPresent() ? walked(walk.get(), projection) : streamed(read, projection);
    boolean exact =
        selection instanceof Selection.All || bound.filter(LowerBound::exact).isPresent();
    return new Scan(splits, exact, splits.size());
  }

  /** A walk whose first column is this one, and that an index serves. */
  Optional<Walk> ledBy(String column) {
    if (relation.view()) {
      return Walk.by(column, queries).filter(viewProbe::isSeekable);
    }
    return indexWalks().filter(walk -> walk.leader().name().equals(column)).findFirst();
  }

  // Other indexes will not do: a row whose indexed value changes meanwhile could be passed over.
  Optional<Walk> wholeTable(Read read) {
    return indexWalks()
        .filter(Walk::resumable)
        .findFirst()
        .or(
            () ->
                Stream.concat(read.key().stream(), Stream.ofNullable(read.splitColumn()))
                    .distinct()
                    .flatMap(column -> ledBy(column).stream())
                    .findFirst())
        .or(
            () ->
                indexWalks()
                    .filter(walk -> relation.identifiesRows(requireNonNull(walk.index())))
                    .findFirst());
  }

  private Stream<Walk> indexWalks() {
    return relation.indexes().stream()
        .flatMap(index -> Walk.along(index, queries).stream())
        .sorted(Comparator.comparing(walk -> !walk.resumable()));
  }

  private List<Split> walked(Walk walk, Projection projection) {
    Projection fetched = walk.resumable() ? projection.alsoFetching(walk.columns()) : projection;
    List<List<Value>> ends;
    try (Session session = queries.shortSession(1)) {
      ends = withOpenEnds(new Boundaries(walk, session).indexed());
    }
    int count = ends.size() - 1;
    return IntStream.range(0, count)
        .<Split>mapToObj(i -> new WalkSplit(walk, fetched, ends.get(i), ends.get(i + 1), count))
        .toList();
  }

  private List<Split> streamed(Read read, Projection projection) {
    Optional<Walk> walk = Optional.ofNullable(read.splitColumn()).flatMap(c -> Walk.by(c, queries));
    List<List<Value>> boundaries;
    try (Session session = queries.longSession(1)) {
      boundaries = walk.map(by -> new Boundaries(by, session).unindexed()).orElse(List.of());
    }
    if (boundaries.isEmpty()) {
      return List.of(new StreamSplit(queries, projection, List.of(), 1));
    }
    List<List<Value>> ends = withOpenEnds(boundaries);
    int count = ends.size() - 1;
    List<Split> splits = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Sql> range = walk.get().range(ends.get(i), ends.get(i + 1));
      if (i == 0) {
        range = List.of(Sql.any(List.of(Sql.all(range), Sql.all(walk.get().nulls()))));
      }
      splits.add(new StreamSplit(queries, projection, range, count));
    }
    return splits;
  }

  private static List<List<Value>> withOpenEnds(List<List<Value>> boundaries) {
    List<List<Value>> ends = new ArrayList<>(boundaries);
    ends.add(0, Walk.OPEN);
    ends.add(Walk.OPEN);
    return ends;
  }

  private record WalkSplit(
      Walk walk, Projection projection, List<Value> after, List<Value> upTo, int peers)
      implements Split {
    @Override
    public RowCursor open() {
      Steps steps = new WalkSteps(walk, projection, after, upTo);
      return new StatementCursor(walk.queries().shortSession(peers), true, steps, projection);
    }
  }

  private record StreamSplit(Queries queries, Projection projection, List<Sql> range, int peers)
      implements Split {
    @Override
    public RowCursor open() {
      Steps steps = Steps.once(projection.select(queries, null, range), false);
      return new StatementCursor(queries.longSession(peers), true, steps, projection);
    }
  }
}
