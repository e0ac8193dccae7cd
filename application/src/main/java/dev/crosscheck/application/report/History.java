package dev.crosscheck.application.report;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.domain.result.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The results that earlier runs left in a database. Fails with a {@link CheckException}. */
public interface History {

  /** The verdict of the job's newest result that started before the given time. */
  Optional<Verdict> verdictBefore(ReportSettings.Database database, String name, Instant time);

  /**
   * The results that started at or after a time, oldest first. A job that has none so recent is
   * there with its last one, since a job that stopped running must not drop out of sight.
   */
  List<Outcome> since(ReportSettings.Database database, Instant time);
}
