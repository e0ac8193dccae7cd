package dev.crosscheck.application.run;

import org.jspecify.annotations.Nullable;

/**
 * What holds for all the jobs of a run.
 *
 * @param output a path or a Hadoop URI; null where no files are written
 * @param resume whether to keep the verdicts that this run ID has already reached
 * @param parallel how many jobs may work at once
 */
public record RunOptions(
    String runId, String toolVersion, @Nullable String output, boolean resume, int parallel) {

  /** Where a job's files go; null without an output folder. */
  public @Nullable String folderOf(String jobName) {
    if (output == null) {
      return null;
    }
    return output.endsWith("/") ? output + jobName : output + "/" + jobName;
  }

  public RunOptions withOutput(@Nullable String other) {
    return new RunOptions(runId, toolVersion, other, resume, parallel);
  }
}
