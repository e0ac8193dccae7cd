package dev.crosscheck.application.check;

import dev.crosscheck.application.engine.ComparisonEngine;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.recheck.LagPolicy;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.value.Column;
import java.util.List;

/** Checks one table against its copy: plan, screen, confirm. Jobs may share one instance. */
public final class TableCheck {
  private final ComparisonEngine engine;
  private final KeyFiles keyFiles;

  public TableCheck(ComparisonEngine engine, KeyFiles keyFiles) {
    this.engine = engine;
    this.keyFiles = keyFiles;
  }

  /** For programs that read no key files. */
  public TableCheck(ComparisonEngine engine) {
    this(
        engine,
        (path, keyNames) -> {
          throw new CheckException("A keybased check needs a TableCheck that was given KeyFiles");
        });
  }

  /**
   * Compares the job's two sides.
   *
   * @throws CheckException if there can be no verdict, as when the thread is interrupted
   */
  public Findings run(Job job, CheckContext context) {
    context.progress().begin("planning", -1);
    try (OpenJob open = OpenJob.open(job, engine);
        Passes passes = new Passes(open, engine, context.progress())) {
      Screen screen = new Screen(open, passes, keyFiles);
      LagPolicy lag = open.lagPolicy();
      Suspects suspects = screen.run();
      Confirmation.Result result = new Confirmation(open, passes, context, suspects, lag).run();
      Suspects respelled =
          result.tally().counts().total() == 0 ? screen.listedAsInTarget(suspects) : null;
      if (respelled != null) {
        suspects = respelled;
        result = new Confirmation(open, passes, context, suspects, lag).run();
      }
      if (context.differencesFolder() != null) {
        context.progress().begin("writing the differences", -1);
        List<Column> key =
            suspects.plan().key().stream()
                .map(pair -> new Column(pair.name(), pair.rule().common()))
                .toList();
        engine.writeDifferences(key, result.mismatches(), context.differencesFolder());
      }
      return new FindingsAssembly(open, passes, suspects, result, lag).findings();
    }
  }

  /** Connects and validates the job, without scanning. */
  public PlanSummary plan(Job job) {
    try (OpenJob open = OpenJob.open(job, engine)) {
      return new Preview(open, keyFiles).summary();
    }
  }
}
