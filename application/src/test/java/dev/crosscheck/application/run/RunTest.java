package dev.crosscheck.application.run;

import static dev.crosscheck.application.run.FakeAdapters.findings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;

import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class RunTest {
  private final FakeAdapters world = new FakeAdapters();
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  @Test
  void marksEveryJobUnfinishedBeforeTheFirstCheck() {
    run("old", false).execute(List.of(good("a"), good("b")));
    List<CheckResult> seen = new ArrayList<>();
    QueuedJob first =
        world.job(
            "a",
            context -> {
              seen.addAll(world.saved.values());
              return findings(0);
            });

    RunOutcome outcome = run("new", false).execute(List.of(first, good("b")));

    assertThat(seen)
        .hasSize(2)
        .allMatch(result -> result.runId().equals("new") && result.error().contains("unfinished"));
    assertThat(outcome.exitCode()).isZero();
    assertThat(result("b").verdict()).isEqualTo(Verdict.CONSISTENT);
  }

  @Test
  void goesOnAfterAnyFailureAndQuotesNeitherSecretsNorLibraries() {
    RunOutcome outcome =
        run("r", false)
            .execute(
                List.of(
                    failing("refused", new CheckException("hunter2 was refused")),
                    failing("crashed", new IllegalStateException("row of alice@example.com")),
                    world.job(
                        "starved",
                        context -> {
                          throw new OutOfMemoryError();
                        }),
                    world.job("wrong", context -> findings(1)),
                    good("right")));

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(result("refused").error()).isEqualTo("*** was refused");
    assertThat(result("crashed").error()).contains("IllegalStateException").doesNotContain("alice");
    assertThat(result("starved").error()).contains("Out of memory", "spark.driver.memory");
    assertThat(result("wrong").verdict()).isEqualTo(Verdict.INCONSISTENT);
    assertThat(result("right").verdict()).isEqualTo(Verdict.CONSISTENT);
    assertThat(warnings).contains("refused: *** was refused");
  }

  @Test
  void triesAgainAloneAJobThatRanOutOfTheSharedHeap() {
    AtomicBoolean first = new AtomicBoolean(true);
    QueuedJob victim =
        world.job(
            "victim",
            context -> {
              if (first.getAndSet(false)) {
                throw new IllegalStateException(new OutOfMemoryError());
              }
              return findings(0);
            });

    assertThat(run("r", false).execute(List.of(victim, good("other"))).exitCode()).isZero();
    assertThat(world.checked).containsExactly("victim", "other", "victim");
  }

  @Test
  void scansNothingThatCouldNotBeReported() {
    doThrow(new CheckException("no database")).when(world.reporter("database")).verify(any());
    world.unwritable.add("out/b");

    run("r", false).execute(List.of(good("a", "database", "console"), good("b")));

    assertThat(world.checked).isEmpty();
    assertThat(result("a").error()).isEqualTo("no database");
    assertThat(warnings).contains("b: Cannot write out/b");
    verify(world.reporter("console")).publish(any(), any());
    verify(world.reporter("database"), never()).publish(any(), any());
  }

  @Test
  void aReportThatIsNotDeliveredIsExit2AndCostsNoOther() {
    doThrow(new CheckException("gone")).when(world.reporter("database")).publish(any(), any());

    RunOutcome outcome =
        run("r", false).execute(List.of(good("a", "database", "webhook"), good("b", "webhook")));

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(result("a").verdict()).isEqualTo(Verdict.CONSISTENT);
    assertThat(warnings).containsExactly("a: the database report was not delivered. gone");
    verify(world.reporter("webhook"), times(2)).publish(any(), any());
    verify(world.reporter("webhook")).finish();
  }

  @Test
  void aSummaryThatIsNotDeliveredIsExit2() {
    doThrow(new CheckException("gone")).when(world.reporter("webhook")).finish();

    assertThat(run("r", false).execute(List.of(good("a", "webhook"))).exitCode()).isEqualTo(2);
  }

  @Test
  void aTimeoutInterruptsOneJobAlone() {
    QueuedJob slow =
        world.job(
            "slow",
            Duration.ofMillis(50),
            context -> {
              context.waiting().pause(Duration.ofHours(1));
              return findings(0);
            });

    run("r", false).execute(List.of(slow, good("next")));

    assertThat(result("slow").error()).contains("mode.timeout");
    assertThat(result("next").verdict()).isEqualTo(Verdict.CONSISTENT);
  }

  @Test
  void stoppingInterruptsTheChecksAndLeavesTheRestUnfinished() {
    Run run = run("r", false);
    AtomicBoolean interrupted = new AtomicBoolean();
    QueuedJob first =
        world.job(
            "a",
            context -> {
              run.stop();
              try {
                Waiting.REAL_TIME.pause(Duration.ofHours(1));
              } finally {
                interrupted.set(Thread.currentThread().isInterrupted());
              }
              return findings(0);
            });

    assertThat(run.execute(List.of(first, good("b"))).exitCode()).isEqualTo(2);
    assertThat(interrupted).isTrue();
    assertThat(result("a").error()).contains("signal");
    assertThat(result("b").error()).contains("unfinished");
  }

  @Test
  void resumingKeepsOnlyThisRunsVerdictsAndDeliversThemAgain() {
    run("other", false).execute(List.of(good("stale")));
    run("r", false)
        .execute(
            List.of(
                world.job("wrong", context -> findings(1)),
                failing("failed", new CheckException("down"))));
    world.checked.clear();

    RunOutcome outcome =
        run("r", true)
            .execute(List.of(good("wrong", "webhook"), good("failed"), good("stale"), good("new")));

    assertThat(world.checked).containsExactly("failed", "stale", "new");
    assertThat(outcome.exitCode()).isEqualTo(1);
    verify(world.reporter("webhook")).publish(eq(result("wrong")), any());
  }

  @Test
  void quotesTheRecheckCommandAndKeepsNoSamplesInTheHeap() {
    List<String> folders = new ArrayList<>();
    QueuedJob job =
        world.job(
            "it's $x",
            context -> {
              folders.add(context.differencesFolder());
              return findings(1);
            },
            "differences");

    RunOutcome outcome = run("r", false).execute(List.of(job));

    assertThat(folders).containsExactly("out/it's $x/differences");
    assertThat(result("it's $x").recheckCommand())
        .isEqualTo("crosscheck run 'jobs/it'\\''s $x.json' --keys 'out/it'\\''s $x/differences'");
    assertThat(result("it's $x").findings().samples()).hasSize(1);
    assertThat(outcome.results().get(0).findings().samples()).isEmpty();
  }

  @Test
  void differencesNeedAnOutputFolder() {
    Run run =
        new Run(
            new RunOptions("r", "1", null, false, 1), RunListener.SILENT, UnaryOperator.identity());

    assertThat(run.execute(List.of(good("a", "differences"))).results().get(0).error())
        .contains("--output");
  }

  private Run run(String id, boolean resume) {
    RunListener listener =
        new RunListener() {
          @Override
          public void warn(String message) {
            warnings.add(message);
          }
        };
    return new Run(
        new RunOptions(id, "1", "out", resume, 1),
        listener,
        text -> text.replace("hunter2", "***"));
  }

  private QueuedJob good(String name, String... reportTypes) {
    return world.job(name, context -> findings(0), reportTypes);
  }

  private QueuedJob failing(String name, RuntimeException failure) {
    return world.job(
        name,
        context -> {
          throw failure;
        });
  }

  private CheckResult result(String name) {
    return world.saved.get("out/" + name);
  }
}
