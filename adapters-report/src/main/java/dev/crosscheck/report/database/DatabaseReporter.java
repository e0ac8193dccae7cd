package dev.crosscheck.report.database;

import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.report.text.Outcomes;

/** Keeps one row for each job and run ID in the history database. */
public final class DatabaseReporter implements Reporter {
  private final HistoryDatabase history;

  public DatabaseReporter(HistoryDatabase history) {
    this.history = history;
  }

  @Override
  public void verify(Destination destination) {
    history.verify(destination.settings().database());
  }

  @Override
  public void publish(CheckResult result, Destination destination) {
    history.save(destination.settings().database(), Outcomes.of(result));
  }

  @Override
  public void finish() {
    history.release();
  }
}
