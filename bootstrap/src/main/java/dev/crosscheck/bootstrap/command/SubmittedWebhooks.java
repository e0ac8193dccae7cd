package dev.crosscheck.bootstrap.command;

import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.wiring.Toolkit;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The webhooks of a {@code submit}. This process sends them, and no driver does, so that a run of
 * several applications is one message, and an application that dies is in it.
 */
final class SubmittedWebhooks {
  private static final String WEBHOOK = "webhook";

  private final Crosscheck root;
  private final Toolkit toolkit;
  private final Map<String, Destination> destinations = new HashMap<>();

  SubmittedWebhooks(Crosscheck root, Toolkit toolkit) {
    this.root = root;
    this.toolkit = toolkit;
  }

  /**
   * The job as its driver gets it: without its webhook, and with a fault if that is not in order.
   */
  JobFile takeOver(JobFile job) {
    JobFile forDriver = job.withoutReports(WEBHOOK);
    if (!job.reportsTo(WEBHOOK)) {
      return forDriver;
    }
    try {
      Destination destination = new Destination(toolkit.reader().webhookSettings(job), null);
      toolkit.reporter(WEBHOOK).verify(destination);
      destinations.put(job.name(), destination);
      return forDriver;
    } catch (CheckException e) {
      return forDriver.withFault(root.secrets.hide(String.valueOf(e.getMessage())));
    }
  }

  /** Tells whether every message was delivered. */
  boolean send(List<CheckResult> results) {
    Reporter reporter = toolkit.reporter(WEBHOOK);
    boolean delivered = true;
    for (CheckResult result : results) {
      Destination destination = destinations.get(result.name());
      delivered &= destination == null || attempt(() -> reporter.publish(result, destination));
    }
    return attempt(reporter::finish) && delivered;
  }

  private boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (CheckException e) {
      root.warn("The webhook report was not delivered. " + e.getMessage());
      return false;
    }
  }
}
