package dev.crosscheck.bootstrap.wiring;

import static java.util.Objects.requireNonNull;

import dagger.Lazy;
import dev.crosscheck.application.check.CheckContext;
import dev.crosscheck.application.check.PlanSummary;
import dev.crosscheck.application.check.TableCheck;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.report.FileStore;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.application.report.ResultStore;
import dev.crosscheck.application.run.Adapters;
import dev.crosscheck.application.run.QueuedJob;
import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.jobfile.JobReader;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.domain.result.Findings;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import javax.inject.Inject;
import javax.inject.Provider;

/** The wired parts that commands use for a job. */
public final class Toolkit implements Adapters {
  private final Lazy<TableCheck> check;
  private final FileStore files;
  private final ResultStore results;
  private final Map<String, Provider<Reporter>> reporters;
  private final JobReader reader;

  @Inject
  Toolkit(
      Lazy<TableCheck> check,
      FileStore files,
      ResultStore results,
      Map<String, Provider<Reporter>> reporters,
      Map<String, Provider<Datasource<?>>> datasources,
      Host host,
      Secrets secrets) {
    this.check = check;
    this.files = files;
    this.results = results;
    this.reporters = reporters;
    this.reader = new JobReader(datasources, reporters.keySet(), host.environment(), secrets);
  }

  /** The job, ready for a run that began at the given time. */
  public QueuedJob queue(JobFile file, Instant now) {
    return new QueuedJob(file.name(), file.path(), () -> reader.read(file, now), this);
  }

  @Override
  public Findings check(Job job, CheckContext context) {
    return check.get().run(job, context);
  }

  public PlanSummary plan(Job job) {
    return check.get().plan(job);
  }

  @Override
  public ResultStore results() {
    return results;
  }

  @Override
  public Reporter reporter(String type) {
    return requireNonNull(reporters.get(type)).get();
  }

  @Override
  public Collection<Reporter> allReporters() {
    return reporters.values().stream().map(Provider::get).toList();
  }

  public FileStore files() {
    return files;
  }

  public JobReader reader() {
    return reader;
  }
}
