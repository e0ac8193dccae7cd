package dev.crosscheck.application.run;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.domain.result.CheckResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Hands a run's results to its reporters, so that one that fails costs no other report. */
final class Delivery {
  /** A report type without a reporter: only the engine can write so much. */
  static final String DIFFERENCES = "differences";

  private final RunOptions options;
  private final RunListener listener;
  private final Function<Throwable, String> messages;
  private final Set<Reporter> used = ConcurrentHashMap.newKeySet();
  private volatile boolean failed;

  Delivery(RunOptions options, RunListener listener, Function<Throwable, String> messages) {
    this.options = options;
    this.listener = listener;
    this.messages = messages;
  }

  /** The job's reporters that could deliver a result. The others' faults are added to the list. */
  Map<String, Reporter> verify(QueuedJob job, ReportSettings settings, List<String> faults) {
    Destination destination = new Destination(settings, options.folderOf(job.name()));
    Map<String, Reporter> ready = new LinkedHashMap<>();
    for (String type : settings.types()) {
      try {
        if (!type.equals(DIFFERENCES)) {
          Reporter reporter = job.adapters().reporter(type);
          reporter.verify(destination);
          ready.put(type, reporter);
        } else if (destination.folder() == null) {
          faults.add("report.reportTypes: differences writes files; add --output DIR");
        }
      } catch (RuntimeException | Error e) {
        faults.add(messages.apply(e));
      }
    }
    return ready;
  }

  void save(QueuedJob job, CheckResult result) {
    String folder = options.folderOf(job.name());
    if (folder != null) {
      attempt(job.name() + ": result.json", () -> job.adapters().results().save(result, folder));
    }
  }

  void publish(CheckResult result, ReportSettings settings, Map<String, Reporter> reporters) {
    Destination destination = new Destination(settings, options.folderOf(result.name()));
    used.addAll(reporters.values());
    reporters.forEach(
        (type, reporter) ->
            attempt(
                result.name() + ": the " + type + " report",
                () -> reporter.publish(result, destination)));
    if (result.error() != null && !reporters.containsKey("console")) {
      listener.warn(result.name() + ": " + result.error());
    }
  }

  void finish() {
    used.forEach(reporter -> attempt("A report of the run", reporter::finish));
  }

  void fail(String message) {
    failed = true;
    listener.warn(message);
  }

  boolean hasFailed() {
    return failed;
  }

  private void attempt(String what, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      fail(what + " was not delivered. " + messages.apply(e));
    }
  }
}
