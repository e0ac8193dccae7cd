package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.JsonParser;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.equality.Rule;
import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.Pipeline;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Decides which target column is the copy of which source column, by what rule, and which form the
 * key.
 */
final class ColumnPairing {
  private final SidePlanner source;
  private final SidePlanner target;
  private final JsonParser json;
  private final Problems problems;
  private final Map<String, String> mapped = new LinkedHashMap<>();
  private Map<String, String> partners;
  private final List<String> key;

  ColumnPairing(
      SidePlanner source,
      SidePlanner target,
      Map<String, String> mapping,
      JsonParser json,
      Problems problems) {
    this.json = json;
    this.source = source;
    this.target = target;
    this.problems = problems;
    new TreeMap<>(mapping).forEach(this::map);
    partners = pairByName();
    key = chooseKey();
  }

  /** The key's source names; empty where whole rows are compared, or after a problem. */
  List<String> key() {
    return key;
  }

  /** The name on the other side of one side's column. */
  Optional<String> partner(Role role, String name) {
    return role == Role.SOURCE
        ? Optional.ofNullable(partners.get(name))
        : partners.keySet().stream().filter(own -> name.equals(partners.get(own))).findFirst();
  }

  Optional<ColumnPair> pair(String sourceName) {
    return partner(Role.SOURCE, sourceName).flatMap(partner -> pair(sourceName, partner));
  }

  Optional<ColumnPair> pair(String sourceName, String targetName) {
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

  /** The source's name for a column that a setting outside both sides names on either. */
  Optional<String> sourceName(String setting, String name) {
    return Names.resolve(name, source.dataColumns())
        .or(
            () ->
                Names.resolve(name, target.dataColumns())
                    .flatMap(exact -> partner(Role.TARGET, exact)))
        .or(() -> source.resolveAs(setting, name));
  }

  private void map(String sourceName, String targetName) {
    Optional<String> from = source.resolveAs("compare.columnMapping", sourceName);
    Optional<String> to = target.resolveAs("compare.columnMapping", targetName);
    if (from.isPresent() && to.isPresent()) {
      if (mapped.containsKey(from.get()) || mapped.containsValue(to.get())) {
        problems.add(
            "compare.columnMapping: '%s' or '%s' is mapped twice; map each column once"
                .formatted(sourceName, targetName));
      }
      mapped.put(from.get(), to.get());
    }
  }

  private Map<String, String> pairByName() {
    List<String> sourceNames = new ArrayList<>(source.dataColumns());
    List<String> targetNames = new ArrayList<>(target.dataColumns());
    Map<String, String> pairs = new LinkedHashMap<>(mapped);
    sourceNames.removeAll(mapped.keySet());
    targetNames.removeAll(mapped.values());
    pairs.putAll(Names.pair(sourceNames, targetNames));
    if (source.settings().pipeline() == Pipeline.OLAKE
        || target.settings().pipeline() == Pipeline.OLAKE) {
      Map<String, String> byOlakeName = new HashMap<>();
      targetNames.stream()
          .filter(name -> !pairs.containsValue(name))
          .forEach(name -> byOlakeName.putIfAbsent(PipelineLayout.olakeName(name), name));
      for (String name : sourceNames) {
        String partner =
            pairs.containsKey(name) ? null : byOlakeName.remove(PipelineLayout.olakeName(name));
        if (partner != null) {
          pairs.put(name, partner);
        }
      }
    }
    return pairs;
  }

  private List<String> chooseKey() {
    List<String> sourceKey = source.settings().pkColumns();
    List<String> targetKey = target.settings().pkColumns();
    if (sourceKey != null && targetKey != null) {
      return keyOfBoth(sourceKey, targetKey);
    } else if (sourceKey != null) {
      return keyOf(Role.SOURCE, sourceKey);
    } else if (targetKey != null) {
      return keyOf(Role.TARGET, targetKey);
    }
    for (Role role : Role.values()) {
      List<String> declared = role.pick(source, target).schema().declaredKey();
      if (!declared.isEmpty()) {
        return keyOf(role, declared);
      }
    }
    problems.add(
        "Neither table declares a key. Name its columns in source.pkColumns, or set pkColumns to []"
            + " to compare whole rows");
    return List.of();
  }

  private List<String> keyOf(Role role, List<String> names) {
    List<String> sourceNames = new ArrayList<>();
    for (String name : resolveKey(role.pick(source, target), names)) {
      Optional<String> partner = partner(role, name);
      if (partner.isEmpty()) {
        problems.add(
            "%s has no column for the key column '%s'; set pkColumns, or compare.columnMapping"
                .formatted(role.pick(target, source).schema().label(), name));
      } else {
        sourceNames.add(role.pick(name, partner.get()));
      }
    }
    return sourceNames;
  }

  /** Key columns that do not pair by name pair by their order. */
  private List<String> keyOfBoth(List<String> sourceKey, List<String> targetKey) {
    List<String> sourceNames = resolveKey(source, sourceKey);
    List<String> targetNames = new ArrayList<>(resolveKey(target, targetKey));
    if (sourceKey.size() != targetKey.size()) {
      problems.add(
          "source.pkColumns and target.pkColumns differ in length; list the same key in both, or in"
              + " one only");
    }
    if (sourceNames.size() != targetNames.size()) {
      return List.of();
    }
    List<String> unpaired = new ArrayList<>();
    for (String name : sourceNames) {
      if (!targetNames.remove(partners.get(name))) {
        unpaired.add(name);
      }
    }
    for (int i = 0; i < unpaired.size(); i++) {
      map(unpaired.get(i), targetNames.get(i));
    }
    partners = pairByName();
    return sourceNames;
  }

  private List<String> resolveKey(SidePlanner side, List<String> names) {
    List<String> resolved =
        names.stream().flatMap(name -> side.resolve("pkColumns", name).stream()).toList();
    if (Set.copyOf(resolved).size() < resolved.size()) {
      problems.add("pkColumns names a column twice: " + String.join(", ", names));
    }
    return resolved.stream().distinct().toList();
  }
}
