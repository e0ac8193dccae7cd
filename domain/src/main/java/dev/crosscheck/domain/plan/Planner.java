package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.JsonParser;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.equality.Rule;
import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.Tolerance;
import dev.crosscheck.domain.result.SchemaDifference;
import dev.crosscheck.domain.translate.SqlCompiler;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the columns, chooses a rule for each pair, and reports every fault of the job at once. */
public final class Planner {
  private final PlanRequest request;
  private final JsonParser json;
  private final Problems problems = new Problems();
  private final SidePlanner source;
  private final SidePlanner target;
  private final ColumnPairing pairing;

  private Planner(PlanRequest request, JsonParser json, SqlCompiler sql) {
    this.request = request;
    this.json = json;
    source = new SidePlanner(Role.SOURCE, request.sourceSchema(), request.source(), sql, problems);
    target = new SidePlanner(Role.TARGET, request.targetSchema(), request.target(), sql, problems);
    pairing = new ColumnPairing(source, target, request.compare().columnMapping(), problems);
  }

  public static ComparisonPlan plan(PlanRequest request, JsonParser json, SqlCompiler sql) {
    return new Planner(request, json, sql).plan();
  }

  private ComparisonPlan plan() {
    Set<String> excludedSource = excluded(Role.SOURCE);
    Set<String> excludedTarget = excluded(Role.TARGET);
    Map<String, Tolerance> tolerances = tolerances();
    List<ColumnPair> key = new ArrayList<>();
    for (String name : pairing.key()) {
      if (excludedSource.contains(name) || tolerances.containsKey(name)) {
        problems.add("'" + name + "' is in the key, so it can be neither excluded nor tolerated");
      }
      pair(name).ifPresent(key::add);
    }
    List<ColumnPair> values = new ArrayList<>();
    for (String name : source.dataColumns()) {
      if (!pairing.key().contains(name) && !excludedSource.contains(name)) {
        pair(name).map(pair -> tolerate(pair, tolerances.get(name))).ifPresent(values::add);
      }
    }
    String sourceSplit = keyColumn(Role.SOURCE).orElse(null);
    String targetSplit = keyColumn(Role.TARGET).orElse(null);
    List<String> excluded = new ArrayList<>(excludedSource);
    excludedTarget.stream()
        .filter(name -> pairing.partner(Role.TARGET, name).isEmpty())
        .forEach(excluded::add);
    ComparisonPlan plan =
        new ComparisonPlan(
            key,
            values,
            order(key, values, sourceSplit, targetSplit),
            source.plan(sourceSplit),
            target.plan(targetSplit),
            new SchemaDifference(
                unpaired(Role.SOURCE, excludedSource), unpaired(Role.TARGET, excludedTarget)),
            excluded);
    problems.throwIfAny();
    if (plan.isKeyless()) {
      checkKeyless(plan, tolerances);
    }
    return plan;
  }

  private SidePlanner side(Role role) {
    return role.pick(source, target);
  }

  private Optional<ColumnPair> pair(String sourceName) {
    return pairing.partner(Role.SOURCE, sourceName).flatMap(partner -> pair(sourceName, partner));
  }

  private Optional<ColumnPair> pair(String sourceName, String targetName) {
    SideColumn from = source.column(sourceName);
    SideColumn to = target.column(targetName);
    boolean readable =
        !from.storedType().is(Family.UNSUPPORTED) && !to.storedType().is(Family.UNSUPPORTED);
    Optional<Rule> rule = Rule.between(from.type(), to.type(), json).filter(found -> readable);
    if (rule.isEmpty()) {
      problems.add(
          "Column '%s' is %s in the source and %s in the target, and no rule compares those. %s"
              .formatted(
                  sourceName,
                  from.type().name(),
                  to.type().name(),
                  readable
                      ? "Convert one with customSchema or an sql translator, or put it in"
                          + " excludedColumns"
                      : "Put it in excludedColumns, or check a view that casts it"));
    }
    return rule.map(found -> new ColumnPair(from, to, found));
  }

  // A name that neither table has is no fault: one base file serves many tables.
  private Set<String> excluded(Role role) {
    Set<String> names = new LinkedHashSet<>();
    for (Role lister : Role.values()) {
      for (String name : side(lister).settings().excludedColumns()) {
        Role owner =
            Names.resolve(name, side(lister).dataColumns()).isPresent() ? lister : lister.other();
        Names.resolve(name, side(owner).dataColumns())
            .flatMap(exact -> owner == role ? Optional.of(exact) : pairing.partner(owner, exact))
            .ifPresent(names::add);
      }
    }
    return names;
  }

  private List<String> unpaired(Role role, Set<String> excluded) {
    return side(role).dataColumns().stream()
        .filter(name -> !excluded.contains(name) && pairing.partner(role, name).isEmpty())
        .toList();
  }

  /** The source's name for a column that a setting outside both sides names on either. */
  private Optional<String> sourceName(String setting, String name) {
    return Names.resolve(name, source.dataColumns())
        .or(
            () ->
                Names.resolve(name, target.dataColumns())
                    .flatMap(exact -> pairing.partner(Role.TARGET, exact)))
        .or(() -> source.resolveAs(setting, name));
  }

  private Map<String, Tolerance> tolerances() {
    Map<String, Tolerance> byColumn = new HashMap<>();
    new TreeMap<>(request.compare().tolerances())
        .forEach(
            (name, tolerance) ->
                sourceName("compare.tolerances", name)
                    .ifPresent(exact -> byColumn.put(exact, tolerance)));
    return byColumn;
  }

  private ColumnPair tolerate(ColumnPair pair, @Nullable Tolerance tolerance) {
    if (tolerance == null) {
      return pair;
    }
    ColumnType type = pair.rule().common();
    boolean document = pair.source().type().is(Family.ANY) || pair.target().type().is(Family.ANY);
    if (!document && !type.is(Family.INTEGER, Family.DECIMAL, Family.FLOAT, Family.DOUBLE)) {
      problems.add(
          "compare.tolerances: '%s' is %s, not a number; for a time, use the truncateTime translator"
              .formatted(pair.name(), type.name()));
    }
    return new ColumnPair(pair.source(), pair.target(), pair.rule().within(tolerance));
  }

  private Optional<String> keyColumn(Role role) {
    Role owner = side(role).settings().keyColumn() != null ? role : role.other();
    return Optional.ofNullable(side(owner).settings().keyColumn())
        .flatMap(name -> side(owner).resolve("keyColumn", name))
        .flatMap(exact -> owner == role ? Optional.of(exact) : pairing.partner(owner, exact));
  }

  private List<ColumnPair> order(
      List<ColumnPair> key,
      List<ColumnPair> values,
      @Nullable String sourceColumn,
      @Nullable String targetColumn) {
    if (request.scope() instanceof Scope.ChangedSince changed) {
      return sourceName("mode.changedColumn", changed.column()).flatMap(this::changedPair).stream()
          .toList();
    } else if (!(request.scope() instanceof Scope.Newest) && sourceColumn != null) {
      // Here it only tells whether the copy looks behind, which an excluded column cannot.
      return Stream.concat(key.stream(), values.stream())
          .filter(pair -> pair.name().equals(sourceColumn))
          .toList();
    } else if (request.scope() instanceof Scope.Newest
        && (sourceColumn == null) != (targetColumn == null)) {
      problems.add("A limit scan needs its keyColumn on both sides; set it on each, or map it");
    }
    if (sourceColumn == null || targetColumn == null) {
      return key;
    }
    // The key breaks ties, so that the window holds exactly the rows asked for.
    return Stream.concat(
            pair(sourceColumn, targetColumn).stream(),
            key.stream().filter(pair -> !pair.name().equals(sourceColumn)))
        .toList();
  }

  private Optional<ColumnPair> changedPair(String name) {
    Optional<ColumnPair> pair = pair(name);
    boolean isTime =
        pair.isPresent()
            && (pair.get().rule().common().is(Family.TIMESTAMP, Family.DATE, Family.TEXT)
                || pair.get().source().type().is(Family.ANY)
                || pair.get().target().type().is(Family.ANY));
    if (!isTime) {
      problems.add(
          "mode.changedColumn: '%s' must be a date or a timestamp that both tables have"
              .formatted(name));
    }
    return pair;
  }

  private void checkKeyless(ComparisonPlan plan, Map<String, Tolerance> tolerances) {
    String wayOut = " needs a key, but pkColumns is []; name the key's columns, or remove it";
    if (!(request.scope() instanceof Scope.AllRows)) {
      problems.add("The scan type " + request.scope().scanType() + wayOut);
    }
    if (!plan.source().version().isEmpty() || !plan.target().version().isEmpty()) {
      problems.add("latestBy, or a pipeline that logs changes," + wayOut);
    }
    if (!tolerances.isEmpty()) {
      problems.add("compare.tolerances" + wayOut);
    }
    if (plan.values().isEmpty()) {
      problems.add("The tables have no column to compare; set compare.columnMapping");
    }
    problems.throwIfAny();
  }
}
