package dev.crosscheck.application.report;

import dev.crosscheck.application.block.ReadAccount;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.plan.PipelineAdvice;
import dev.crosscheck.domain.recheck.LagPolicy;
import dev.crosscheck.domain.tally.Tally;
import dev.crosscheck.domain.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The advice and blind spots that a finished check tells its reader of. */
public record Notes(Job job, ComparisonPlan plan, Tally tally, LagPolicy lag) {
  /** Takes what reading each side noticed. */
  public List<String> sentences(ReadAccount source, ReadAccount target) {
    Set<String> notes = new LinkedHashSet<>();
    Scope scope = job.mode().scope();
    boolean sawNewest = target.newest() != Value.NULL && !(scope instanceof Scope.ListedKeys);
    if (sawNewest && tally.allNewerThan(target.newest())) {
      notes.add(
          "The copy looks behind: every mismatch is newer than the target's newest row. See whether its pipeline is running.");
    }
    PipelineAdvice.of(job.target().settings(), plan, tally.counts()).ifPresent(notes::add);
    if (tally.counts().mismatches() > 0 && lag.advice() != null) {
      notes.add(lag.advice());
    }
    if (scope instanceof Scope.ChangedSince) {
      notes.add("An incremental scan cannot see a lost delete of an older row; a full scan can.");
    }
    notes.addAll(new TreeSet<>(source.statistics().notes()));
    notes.addAll(new TreeSet<>(target.statistics().notes()));
    return List.copyOf(notes);
  }
}
