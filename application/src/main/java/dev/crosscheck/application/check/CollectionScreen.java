package dev.crosscheck.application.check;

import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.plan.ComparisonPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Screens where a side is a collection, whose columns are a guess until its documents are read. A
 * wrong guess costs a second screen.
 */
record CollectionScreen(OpenJob open, Passes passes) {
  private static final long SUSPECTS_WORTH_A_SECOND_SCREEN = 100_000;

  Suspects run(Function<ComparisonPlan, Passes.Done> screen) {
    ComparisonPlan guessed = open.firstPlan();
    Passes.Done done = screen.apply(guessed);
    ComparisonPlan known = open.planFor(this::fieldsRead);
    if (done.pending().count() > 0 && !(open.job().mode().scope() instanceof Scope.AllRows)) {
      known = withFieldsFoundElsewhere(guessed, known);
    }
    Optional<ComparisonPlan> narrowed = guessed.narrowedTo(known);
    ComparisonPlan plan = narrowed.orElse(known);
    // A column too many can make every row a suspect, and digests are cheaper than rows.
    boolean tooManySuspects =
        plan.values().size() < guessed.values().size()
            && done.pending().count() > SUSPECTS_WORTH_A_SECOND_SCREEN;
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
    fields.addAll(passes.searchFields(unseen));
    return open.planFor(role -> role == Role.SOURCE ? fields : fieldsRead(role));
  }

  private Set<String> fieldsRead(Role role) {
    return passes.account(role).statistics().fields();
  }
}
