package dev.crosscheck.application.run;

import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.domain.error.CheckException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What could be made of a job file. Even a faulty one has report settings, so that its error
 * reaches whoever watches the table.
 *
 * @param job null where there are faults
 * @param jobJson the effective job, without its secrets
 */
public record LoadedJob(
    @Nullable Job job, List<String> faults, ReportSettings report, String jobJson) {
  public LoadedJob {
    faults = List.copyOf(faults);
  }

  public Job jobOrThrow() {
    if (job == null) {
      throw new CheckException(String.join("\n", faults));
    }
    return job;
  }
}
