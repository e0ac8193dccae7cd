package dev.crosscheck.application.run;

import dev.crosscheck.application.check.CheckContext;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.application.report.ResultStore;
import dev.crosscheck.domain.result.Findings;
import java.util.Collection;

/** The outside world, as one job's Spark settings define it. */
public interface Adapters {
  Findings check(Job job, CheckContext context);

  ResultStore results();

  Reporter reporter(String type);

  Collection<Reporter> allReporters();
}
