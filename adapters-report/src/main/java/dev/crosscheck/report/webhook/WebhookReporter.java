package dev.crosscheck.report.webhook;

import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.History;
import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.error.Problems;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.Outcomes;
import dev.crosscheck.report.text.Words;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gathers a run's outcomes, and sends each address one message about them at its end. */
public final class WebhookReporter implements Reporter {
  private final History history;
  private final Sender sender;
  private final Map<URI, List<Message.Entry>> entries = new LinkedHashMap<>();

  /** The history is asked only for jobs with {@code on: change}. */
  public WebhookReporter(History history) {
    this(history, new Sender(Waiting.REAL_TIME, Duration.ofSeconds(15)));
  }

  WebhookReporter(History history, Sender sender) {
    this.history = history;
    this.sender = sender;
  }

  /** Checks the settings only: a webhook cannot be tried without posting a message. */
  @Override
  public void verify(Destination destination) {
    ReportSettings settings = destination.settings();
    Sender.address(settings.webhook().url());
    if (settings.webhook().on() == ReportSettings.On.CHANGE && !keepsHistory(settings)) {
      throw new CheckException(
          "report.webhook.on is change, which needs the earlier verdict; add database to report.reportTypes, or use failure");
    }
  }

  @Override
  public void publish(CheckResult result, Destination destination) {
    ReportSettings settings = destination.settings();
    URI address = Sender.address(settings.webhook().url());
    Outcome outcome = Outcomes.of(result);
    boolean onChange = settings.webhook().on() == ReportSettings.On.CHANGE;
    Verdict before = null;
    try {
      if (onChange && keepsHistory(settings)) {
        before =
            history
                .verdictBefore(settings.database(), result.name(), result.startedAt())
                .orElse(null);
      }
    } finally {
      // Without an earlier verdict any failure is news, so a history that is down hides none.
      boolean news =
          settings.webhook().on() == ReportSettings.On.ALWAYS
              || outcome.verdict() != Objects.requireNonNullElse(before, Verdict.CONSISTENT);
      synchronized (entries) {
        entries
            .computeIfAbsent(address, unused -> new ArrayList<>())
            .add(new Message.Entry(outcome, before, news));
      }
    }
  }

  @Override
  public void finish() {
    Map<URI, List<Message.Entry>> pending;
    synchronized (entries) {
      pending = new LinkedHashMap<>(entries);
      entries.clear();
    }
    Problems problems = new Problems();
    pending.forEach(
        (address, jobs) -> {
          try {
            if (jobs.stream().anyMatch(Message.Entry::news)) {
              sender.send(address, Message.of(jobs));
            }
          } catch (CheckException e) {
            List<String> names = jobs.stream().map(job -> job.outcome().name()).sorted().toList();
            problems.add("report.webhook.url of " + Words.some(names, 3) + ": " + e.getMessage());
          }
        });
    problems.throwIfAny();
  }

  private static boolean keepsHistory(ReportSettings settings) {
    return settings.types().contains("database");
  }
}
