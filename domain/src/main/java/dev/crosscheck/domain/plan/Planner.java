package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.JsonParser;
import dev.crosscheck.domain.equality.Role;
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
import org.jspecify.annotations.Nullable;

/** Pairs the columns, chooses a rule for each pair, and reports every fault of the job at once. */
public final class Planner {
  private final PlanRequest request;
  private final Problems problems = new Problems();
  private final SidePlanner source;
  private final SidePlanner target;
  private final ColumnPairing pairing;

  private Planner(PlanRequest request, JsonParser json, SqlCompiler sql) {
    this.request = request;
    source = new SidePlanner(Role.SOURCE, request.sourceSchema(), request.source(), sql, problems);
    target = new SidePlanner(Role.TARGET, request.targetSchema(), request.target(), sql, problems);
    pairing = new ColumnPairing(source, target, request.compare().columnMapping(), json, problems);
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
      pairing.pair(name).map(ColumnPair::asKey).ifPresent(key::add);
    }
    List<ColumnPair> values = new ArrayList<>();
    for (String name : source.dataColumns()) {
      if (!pairing.key().contains(name) && !excludedSource.contains(name)) {
        pairing
            .pair(name)
            .map(
                pair ->
                    pairing.key().isEmpty() ? pair.asKey() : tolerate(pair, tolerances.get(name)))
            .ifPresent(values::add);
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
            new RowOrder(pairing, key, values, problems)
                .of(request.scope(), sourceSplit, targetSplit),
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

  private Map<String, Tolerance> tolerances() {
    Map<String, Tolerance> byColumn = new HashMap<>();
    new TreeMap<>(request.compare().tolerances())
        .forEach(
            (name, tolerance) ->
                pairing
                    .sourceName("compare.tolerances", name)
                    .ifPresent(exact -> byColumn.put(exact, tolerance)));
    return byColumn;
  }

  private ColumnPair tolerate(ColumnPair pair, @Nullable Tolerance tolerance) {
    if (tolerance == null) {
      return pair;
    }
    ColumnType type = pair.rule().common();
    if (!pair.isUntyped()
        && !type.is(Family.INTEGER, Family.DECIMAL, Family.FLOAT, Family.DOUBLE)) {
      problems.add(
          "compare.tolerances: '%s' is %s, not a number; for a time, use the truncateTime translator"
              .formatted(pair.name(), type.name()));
    }
    return pair.within(tolerance);
  }

  private Optional<String> keyColumn(Role role) {
    Role owner = side(role).settings().keyColumn() != null ? role : role.other();
    return Optional.ofNullable(side(owner).settings().keyColumn())
        .flatMap(name -> side(owner).resolve("keyColumn", name))
        .flatMap(exact -> owner == role ? Optional.of(exact) : pairing.partner(owner, exact));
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
