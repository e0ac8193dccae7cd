package dev.crosscheck.application.report;

import dev.crosscheck.domain.result.CheckResult;

/**
 * Delivers results. One instance serves a whole run, and jobs call it from their own threads. It
 * fails with a {@link CheckException} that names the cause.
 */
public interface Reporter {
  /** Removes an earlier run's report from a job's folder, lest it pass for this run's. */
  default void withdraw(String folder) {}

  /** Checks, before the scan, that a result could be delivered. */
  default void verify(Destination destination) {}

  void publish(CheckResult result, Destination destination);

  /** Called once after the run's last job, for reporters that sum a run up. */
  default void finish() {}
}
