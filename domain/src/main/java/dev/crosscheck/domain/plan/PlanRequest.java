package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.Names;
import dev.crosscheck.domain.value.ValueTypes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** A job's settings beside the two schemas that they are about. */
public record PlanRequest(
    TableSchema sourceSchema,
    SideSettings source,
    TableSchema targetSchema,
    SideSettings target,
    CompareSettings compare,
    Scope scope) {

  public TableSchema schema(Role role) {
    return role.pick(sourceSchema, targetSchema);
  }

  public boolean hasOpenSchema() {
    return sourceSchema.open() || targetSchema.open();
  }

  /**
   * Before a collection is read, its columns are a guess: those seen so far, those that the job
   * names, and the other side's, except what looks like a writer's own.
   */
  public PlanRequest withGuessedColumns() {
    PlanRequest guessed = this;
    for (Role role : Role.values()) {
      List<String> guesses = new ArrayList<>(namedColumns(role));
      for (String name : Names.of(schema(role.other()).columns())) {
        boolean mapped =
            role.pick(compare.columnMapping().values(), compare.columnMapping().keySet()).stream()
                .anyMatch(name::equalsIgnoreCase);
        if (!name.startsWith("_") && !mapped && !bookkeeping(role.other()).contains(name)) {
          guesses.add(name);
        }
      }
      guessed = guessed.withColumns(role, guesses, Names::resolve);
    }
    return guessed;
  }

  /** Once a collection is read, its columns are the fields that its documents had. */
  public PlanRequest withFieldsRead(Role role, Set<String> fields) {
    boolean whole = scope instanceof Scope.AllRows;
    TableSchema sampled = schema(role);
    PlanRequest start = this;
    if (role == Role.TARGET && !whole) {
      // A few documents without a field do not show that the copy lacks the column.
      start = withSchemaOf(role, withGuessedColumns());
    } else if (sampled.open() && role.pick(source, target).where() != null) {
      // The first sample may hold documents that the job leaves out.
      start =
          withSchema(
              role, new TableSchema(sampled.label(), List.of(), sampled.declaredKey(), true));
    }
    PlanRequest read =
        start.withColumns(
            role,
            new TreeSet<>(fields),
            (name, known) -> Optional.of(name).filter(known::contains));
    // A partial scan does not show that a field is absent from the whole collection.
    return whole ? read : read.withColumns(role, namedColumns(role), Names::resolve);
  }

  /** Takes one side's schema from another request. */
  public PlanRequest withSchemaOf(Role role, PlanRequest other) {
    return withSchema(role, other.schema(role));
  }

  private List<String> bookkeeping(Role role) {
    SideSettings settings = role.pick(source, target);
    List<String> names = new ArrayList<>(settings.latestBy());
    if (settings.softDelete() != null) {
      names.add(settings.softDelete().column());
    }
    return names;
  }

  private List<String> namedColumns(Role role) {
    SideSettings settings = role.pick(source, target);
    List<String> names = new ArrayList<>();
    names.addAll(Objects.requireNonNullElse(settings.pkColumns(), List.of()));
    names.addAll(role.pick(compare.columnMapping().keySet(), compare.columnMapping().values()));
    settings.translators().forEach(translator -> names.addAll(translator.columns()));
    if (settings.keyColumn() != null) {
      names.add(settings.keyColumn());
    }
    if (scope instanceof Scope.ChangedSince changed && role == Role.SOURCE) {
      names.add(changed.column());
    }
    return names;
  }

  private PlanRequest withColumns(
      Role role,
      Collection<String> names,
      BiFunction<String, Collection<String>, Optional<String>> existing) {
    TableSchema schema = schema(role);
    if (!schema.open()) {
      return this;
    }
    Set<String> known = new LinkedHashSet<>(Names.of(schema.columns()));
    for (String name : names) {
      if (existing.apply(name, known).isEmpty()) {
        known.add(name);
      }
    }
    List<Column> columns = known.stream().map(name -> new Column(name, ValueTypes.ANY)).toList();
    return withSchema(role, new TableSchema(schema.label(), columns, schema.declaredKey(), true));
  }

  private PlanRequest withSchema(Role role, TableSchema schema) {
    return new PlanRequest(
        role.pick(schema, sourceSchema),
        source,
        role.pick(targetSchema, schema),
        target,
        compare,
        scope);
  }
}
