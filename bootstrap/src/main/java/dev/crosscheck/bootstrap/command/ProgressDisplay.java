package dev.crosscheck.bootstrap.command;

import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.run.RunListener;
import dev.crosscheck.bootstrap.process.Terminal;
import dev.crosscheck.report.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;

/** Shows on standard error how far the slow steps are. Quick ones never appear. */
final class ProgressDisplay implements RunListener, AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(500);
  private static final Duration FIRST_STATUS = Duration.ofSeconds(1);
  private static final Duration FIRST_LINE = Duration.ofSeconds(5);
  private static final Duration LONGEST_BETWEEN_LINES = Duration.ofMinutes(1);

  private final Crosscheck root;
  private final Terminal terminal;
  private final Map<String, Step> steps = new ConcurrentSkipListMap<>();
  private final Timer timer = new Timer("crosscheck-progress", true);

  ProgressDisplay(Crosscheck root) {
    this.root = root;
    this.terminal = root.host.terminal();
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            try {
              draw();
            } catch (OutOfMemoryError e) {
              // The job that filled the heap reports it.
            }
          }
        },
        TICK.toMillis(),
        TICK.toMillis());
  }

  @Override
  public Progress started(String jobName) {
    steps.put(jobName, new Step("planning", -1));
    return new Progress() {
      @Override
      public void begin(String step, long expectedRows) {
        steps.replace(jobName, new Step(step, expectedRows));
      }

      @Override
      public void restart() {
        steps.computeIfPresent(jobName, (job, step) -> new Step(step.name, step.expectedRows));
      }

      @Override
      public void advance(long rows) {
        Step step = steps.get(jobName);
        if (step != null) {
          step.rows.add(rows);
        }
      }
    };
  }

  @Override
  public void ended(String jobName) {
    steps.remove(jobName);
  }

  @Override
  public void warn(String message) {
    root.warn(message);
  }

  @Override
  public void trace(Throwable failure) {
    root.trace(failure);
  }

  private synchronized void draw() {
    List<String> status = new ArrayList<>();
    steps.forEach(
        (job, step) -> {
          Duration elapsed = Duration.ofNanos(System.nanoTime() - step.began);
          if (terminal.isInteractive()) {
            if (elapsed.compareTo(FIRST_STATUS) >= 0) {
              status.add(
                  job + ": " + describe(step.name, step.rows.sum(), step.expectedRows, elapsed));
            }
          } else if (elapsed.compareTo(step.nextLine) >= 0) {
            terminal.warn(
                job + ": " + describe(step.name, step.rows.sum(), step.expectedRows, elapsed));
            step.nextLine = elapsed.plus(Collections.min(List.of(elapsed, LONGEST_BETWEEN_LINES)));
          }
        });
    terminal.status(String.join(" | ", status));
  }

  static String describe(String step, long rows, long expectedRows, Duration elapsed) {
    if (rows == 0) {
      return step + ", " + Words.duration(elapsed) + " so far";
    }
    double perSecond = rows * 1000.0 / Math.max(1, elapsed.toMillis());
    String rate = " rows, " + Words.number(Math.round(perSecond)) + " a second";
    // The number expected is only the table's estimate.
    if (expectedRows <= rows) {
      return step + ", " + Words.number(rows) + rate;
    }
    Duration left = Duration.ofSeconds((long) Math.ceil((expectedRows - rows) / perSecond));
    return "%s, %s of about %s%s, %s left"
        .formatted(
            step, Words.number(rows), Words.number(expectedRows), rate, Words.duration(left));
  }

  @Override
  public synchronized void close() {
    timer.cancel();
    terminal.status("");
  }

  private static final class Step {
    final String name;
    final long expectedRows;
    final long began = System.nanoTime();
    final LongAdder rows = new LongAdder();
    Duration nextLine = FIRST_LINE;

    Step(String name, long expectedRows) {
      this.name = name;
      this.expectedRows = expectedRows;
    }
  }
}
