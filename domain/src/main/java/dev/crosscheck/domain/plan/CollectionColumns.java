package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.ValueTypes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Gives columns to the sides that declare none, since each of their documents has its own fields.
 */
public record CollectionColumns(PlanRequest request) {
  /**
   * Before anything is read: the sampled fields, those that the job names, and the other side's.
   */
  public PlanRequest guessed() {
    return request.withSchemas(
        guessed(Role.SOURCE, request.targetSchema()), guessed(Role.TARGET, request.sourceSchema()));
  }

  /** After a screen: the fields that each side's documents had. */
  public PlanRequest found(Function<Role, Set<String>> fieldsRead) {
    TableSchema source = found(Role.SOURCE, fieldsRead.apply(Role.SOURCE), request.targetSchema());
    return request.withSchemas(source, found(Role.TARGET, fieldsRead.apply(Role.TARGET), source));
  }

  private TableSchema guessed(Role role, TableSchema other) {
    return schema(role, addingUnlessSpelledOtherwise(sampled(role), guesses(role, other)));
  }

  private TableSchema found(Role role, Set<String> fields, TableSchema other) {
    if (fields.isEmpty()) {
      return guessed(role, other);
    }
    // The first sample may hold documents that the job leaves out.
    Set<String> names =
        request.settings(role).where() == null ? sampled(role) : new LinkedHashSet<>();
    names.addAll(new TreeSet<>(fields));
    if (request.scope() instanceof Scope.AllRows) {
      return schema(role, names);
    }
    // A few documents without a field do not show that the whole collection lacks it.
    return schema(
        role,
        addingUnlessSpelledOtherwise(
            names, role == Role.TARGET ? guesses(role, other) : named(role)));
  }

  private Set<String> sampled(Role role) {
    return new LinkedHashSet<>(Names.of(request.schema(role).columns()));
  }

  /** Leaves out what looks like a writer's own columns. */
  private List<String> guesses(Role role, TableSchema other) {
    SideSettings theirs = request.settings(role.other());
    List<String> guesses = named(role);
    for (String name : Names.of(other.columns())) {
      boolean bookkeeping =
          name.startsWith("_")
              || theirs.latestBy().contains(name)
              || (theirs.softDelete() != null && theirs.softDelete().column().equals(name));
      if (!bookkeeping && mapped(role.other()).stream().noneMatch(name::equalsIgnoreCase)) {
        guesses.add(name);
      }
    }
    return guesses;
  }

  private List<String> named(Role role) {
    SideSettings settings = request.settings(role);
    List<String> names =
        new ArrayList<>(Objects.requireNonNullElse(settings.pkColumns(), List.of()));
    names.addAll(mapped(role));
    settings.translators().forEach(translator -> names.addAll(translator.columns()));
    if (settings.keyColumn() != null) {
      names.add(settings.keyColumn());
    }
    if (request.scope() instanceof Scope.ChangedSince changed && role == Role.SOURCE) {
      names.add(changed.column());
    }
    return names;
  }

  private Collection<String> mapped(Role role) {
    Map<String, String> mapping = request.compare().columnMapping();
    return role.pick(mapping.keySet(), mapping.values());
  }

  private static Set<String> addingUnlessSpelledOtherwise(Set<String> names, List<String> more) {
    more.stream().filter(name -> Names.resolve(name, names).isEmpty()).forEachOrdered(names::add);
    return names;
  }

  private TableSchema schema(Role role, Set<String> names) {
    TableSchema sampled = request.schema(role);
    if (!sampled.open()) {
      return sampled;
    }
    Map<String, ColumnType> types = new HashMap<>();
    sampled.columns().forEach(column -> types.put(column.name(), column.type()));
    List<Column> columns =
        names.stream()
            .map(name -> new Column(name, types.getOrDefault(name, ValueTypes.ANY)))
            .toList();
    return new TableSchema(sampled.label(), columns, sampled.declaredKey(), true);
  }
}
