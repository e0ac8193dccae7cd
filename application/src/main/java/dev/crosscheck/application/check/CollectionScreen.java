package dev.crosscheck.application.check;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.plan.ColumnPair;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.value.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Screens where a side is a collection, whose columns are a guess until its documents are read. A
 * wrong guess costs a second screen.
 */
record CollectionScreen(OpenJob open, Passes passes) {
  private static final long SUSPECTS_WORTH_A_SECOND_SCREEN = 100_000;

  /**
   * Where such a field is misspelt, no document has it, and a scan could pass by finding nothing.
   */
  void requireFieldsThatChooseRows() {
    ComparisonPlan plan = open.firstPlan();
    List<ColumnPair> order = isPartial() ? plan.order() : List.of();
    Problems problems = new Problems();
    for (Role role : Role.values()) {
      TableSchema sampled = open.table(role).schema();
      Set<String> absent = new LinkedHashSet<>();
      Stream.concat(plan.key().stream(), order.stream())
          .forEach(pair -> absent.add(pair.on(role).name()));
      if (!role.pick(open.job().source(), open.job().target()).settings().latestBy().isEmpty()) {
        plan.side(role).version().forEach(column -> absent.add(column.path().column()));
      }
      Names.of(sampled.columns()).forEach(absent::remove);
      boolean hasDocuments = sampled.columns().size() > 1;
      if (sampled.open() && hasDocuments && !absent.isEmpty()) {
        absent.removeAll(passes.searchFields(role, null, List.copyOf(absent)));
        absent.forEach(
            name ->
                problems.add(
                    "%s has no field '%s' in any document; check pkColumns, keyColumn, latestBy and mode.changedColumn"
                        .formatted(sampled.label(), name)));
      }
    }
    problems.throwIfAny();
  }

  Suspects run(Function<ComparisonPlan, Passes.Done> screen) {
    ComparisonPlan guessed = open.firstPlan();
    Passes.Done done = screen.apply(guessed);
    ComparisonPlan known = open.planFor(this::fieldsRead);
    if (done.pending().count() > 0 && isPartial()) {
      known = withFieldsFoundElsewhere(guessed, known);
    }
    Optional<ComparisonPlan> narrowed = guessed.narrowedTo(known);
    ComparisonPlan plan = narrowed.orElse(known);
    // A column too many can make every row a suspect, and digests are cheaper than rows.
    long suspects = done.pending().count();
    boolean tooManySuspects =
        plan.values().size() < guessed.values().size()
            && (suspects > SUSPECTS_WORTH_A_SECOND_SCREEN
                || Suspects.areLargeShare(done.summary()));
    if (narrowed.isEmpty() || tooManySuspects) {
      passes.release(done.pending());
      done = screen.apply(plan);
    }
    return new Suspects(plan, done.pending(), done.summary());
  }

  /**
   * A target column that no document of a partial scan has may be the writer's own, or a field
   * whose removal the copy missed. Only the collection's other documents can tell.
   */
  private ComparisonPlan withFieldsFoundElsewhere(ComparisonPlan guessed, ComparisonPlan known) {
    List<String> unseen = new ArrayList<>(ComparisonPlan.names(guessed.values()));
    unseen.removeAll(ComparisonPlan.names(known.values()));
    if (unseen.isEmpty() || !open.table(Role.SOURCE).schema().open()) {
      return known;
    }
    Set<String> fields = new HashSet<>(fieldsRead(Role.SOURCE));
    fields.addAll(passes.searchFields(Role.SOURCE, guessed.source().where(), unseen));
    unseen.removeIf(name -> Names.resolve(name, fields).isPresent());
    if (!unseen.isEmpty()) {
      passes.note(
          "The whole collection was searched for %s, which only the target has; excludedColumns spares that."
              .formatted(String.join(", ", unseen)));
    }
    return open.planFor(role -> role == Role.SOURCE ? fields : fieldsRead(role));
  }

  private Set<String> fieldsRead(Role role) {
    Set<String> fields = new HashSet<>(passes.account(role).statistics().fields());
    if (role == Role.TARGET && !fields.isEmpty()) {
      // An absent field is NULL, so a collection does not lack a column that holds nothing else.
      open.firstPlan().values().stream()
          .filter(pair -> !passes.account(Role.SOURCE).filledColumns().contains(pair.name()))
          .map(pair -> pair.target().name())
          .filter(name -> Names.resolve(name, fields).isEmpty())
          .toList()
          .forEach(fields::add);
    }
    return fields;
  }

  private boolean isPartial() {
    return !(open.job().mode().scope() instanceof Scope.AllRows);
  }
}
