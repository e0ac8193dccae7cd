package dev.crosscheck.application.run;

import static java.util.Objects.requireNonNull;

import dev.crosscheck.application.check.CheckContext;
import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One run of many jobs. Each gets a result, and no job's failure stops another. */
public final class Run {
  private static final int MOST_WAITING = 32;

  private final RunOptions options;
  private final RunListener listener;
  private final UnaryOperator<String> hideSecrets;
  private final Results results;
  private final Delivery delivery;
  private final Supervisor supervisor = new Supervisor();
  private final Map<String, CheckResult> latest = new ConcurrentHashMap<>();
  private final Map<String, String> unwritable = new ConcurrentHashMap<>();

  public Run(RunOptions options, RunListener listener, UnaryOperator<String> hideSecrets) {
    this.options = options;
    this.listener = listener;
    this.hideSecrets = hideSecrets;
    this.results = new Results(options);
    this.delivery = new Delivery(options, listener, this::messageOf);
  }

  public RunOutcome execute(List<QueuedJob> jobs) {
    begin(jobs);
    Queue<QueuedJob> starved = new ConcurrentLinkedQueue<>();
    new Scheduler(options.parallel(), MOST_WAITING)
        .runAll(jobs, (job, waiting) -> runJob(job, waiting, jobs.size() > 1 ? starved : null));
    // The heap is shared, so a job may have run out of it through another's fault.
    new Scheduler(1, 0).runAll(starved, (job, waiting) -> runJob(job, waiting, null));
    delivery.finish();
    return new RunOutcome(
        jobs.stream().map(job -> requireNonNull(latest.get(job.name()))).toList(),
        !delivery.hasFailed() && !supervisor.isStopped());
  }

  /** Replaces older results with errors, so that none can be taken for this run's. */
  public void begin(List<QueuedJob> jobs) {
    for (QueuedJob job : jobs) {
      CheckResult unfinished = results.unfinished(job.name());
      latest.put(job.name(), unfinished);
      String folder = options.folderOf(job.name());
      try {
        if (folder != null && kept(job).isEmpty()) {
          job.adapters().results().save(unfinished, folder);
          job.adapters().allReporters().forEach(reporter -> reporter.withdraw(folder));
        }
      } catch (RuntimeException | LinkageError e) {
        unwritable.put(job.name(), messageOf(e));
      }
    }
  }

  /** Interrupts the checks that are running, and starts no more. Any thread may call it. */
  public void stop() {
    supervisor.stop();
  }

  private Optional<CheckResult> kept(QueuedJob job) {
    String folder = options.folderOf(job.name());
    if (!options.resume() || folder == null) {
      return Optional.empty();
    }
    try {
      return job.adapters()
          .results()
          .load(folder)
          .filter(old -> old.runId().equals(options.runId()) && old.verdict() != Verdict.ERROR);
    } catch (CheckException e) {
      // A result that cannot be read holds no verdict to keep.
      listener.trace(e);
      return Optional.empty();
    }
  }

  private void runJob(QueuedJob job, Waiting waiting, @Nullable Queue<QueuedJob> retries) {
    if (supervisor.isStopped()) {
      return;
    }
    try {
      checkAndReport(job, waiting, retries);
    } catch (RuntimeException | Error e) {
      if (retries != null && FailureText.isOutOfMemory(e)) {
        retries.add(job);
      } else {
        delivery.fail(job.name() + ": " + messageOf(e));
      }
    }
  }

  private void checkAndReport(QueuedJob job, Waiting waiting, @Nullable Queue<QueuedJob> retries) {
    Instant startedAt = Results.now();
    LoadedJob loaded = job.loader().get();
    List<String> faults = new ArrayList<>(loaded.faults());
    Map<String, Reporter> reporters = delivery.verify(job, loaded.report(), faults);
    Optional<CheckResult> kept = kept(job);
    if (kept.isPresent()) {
      // Published again, since the earlier run may have ended before it told anyone.
      faults.forEach(fault -> delivery.fail(hideSecrets.apply(job.name() + ": " + fault)));
      publish(kept.get(), loaded, reporters);
      return;
    }
    Optional.ofNullable(unwritable.get(job.name())).ifPresent(faults::add);
    Findings findings = null;
    try {
      findings = faults.isEmpty() ? check(job, loaded, waiting) : null;
    } catch (ExecutionException | InterruptedException | RuntimeException e) {
      if (retries != null && FailureText.isOutOfMemory(e)) {
        listener.warn(job.name() + ": out of memory; it will be tried again alone");
        retries.add(job);
        return;
      }
      faults.add(messageOf(e));
    }
    String error = faults.isEmpty() ? null : hideSecrets.apply(String.join("\n", faults));
    CheckResult result = results.of(job, loaded, startedAt, findings, error);
    if (!unwritable.containsKey(job.name())) {
      delivery.save(job, result);
    }
    publish(result, loaded, reporters);
  }

  private Findings check(QueuedJob queued, LoadedJob loaded, Waiting waiting)
      throws ExecutionException, InterruptedException {
    Job job = loaded.jobOrThrow();
    CheckContext context =
        new CheckContext(
            listener.started(job.name()), waiting, results.differencesFolder(queued, loaded));
    try {
      return supervisor.run(() -> queued.adapters().check(job, context), job.mode().timeout());
    } finally {
      listener.ended(job.name());
    }
  }

  private void publish(CheckResult result, LoadedJob loaded, Map<String, Reporter> reporters) {
    latest.put(result.name(), RunOutcome.brief(result));
    delivery.publish(result, loaded.report(), reporters);
  }

  private String messageOf(Throwable failure) {
    listener.trace(failure);
    return hideSecrets.apply(FailureText.describe(failure));
  }
}
