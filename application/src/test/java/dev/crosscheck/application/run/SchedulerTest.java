package dev.crosscheck.application.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.check.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SchedulerTest {
  private final AtomicInteger now = new AtomicInteger();
  private final AtomicInteger most = new AtomicInteger();

  @Test
  void letsExactlySoManyWorkAtOnceEvenAfterTheyHaveWaited() {
    CountDownLatch together = new CountDownLatch(3);
    AtomicInteger done = new AtomicInteger();
    new Scheduler(3, 10)
        .runAll(
            jobs(30),
            (job, waiting) -> {
              counted(() -> meet(together));
              waiting.pause(Duration.ofMillis(2));
              counted(() -> Waiting.REAL_TIME.pause(Duration.ofMillis(2)));
              done.incrementAndGet();
            });

    assertThat(most).hasValue(3);
    assertThat(done).hasValue(30);
  }

  @Test
  void givesAWaitingJobsTurnToOthersButOnlyToSoMany() {
    CountDownLatch begun = new CountDownLatch(5);
    new Scheduler(1, 4)
        .runAll(
            jobs(20),
            (job, waiting) ->
                counted(
                    () -> {
                      begun.countDown();
                      do {
                        waiting.pause(Duration.ofMillis(5));
                      } while (begun.getCount() > 0);
                    }));

    assertThat(most).hasValue(5);
  }

  @Test
  void getsBackTheTurnOfACheckThatOutlivesItsJob() {
    AtomicReference<Waiting> leftBehind = new AtomicReference<>();
    List<Integer> done = new CopyOnWriteArrayList<>();
    new Scheduler(1, 0)
        .runAll(
            jobs(3),
            (job, waiting) -> {
              Waiting stale = leftBehind.getAndSet(waiting);
              if (stale != null) {
                CompletableFuture<Void> late =
                    CompletableFuture.runAsync(() -> stale.pause(Duration.ZERO));
                while (!late.isDone()) {
                  waiting.pause(Duration.ofMillis(1));
                }
              }
              done.add(job);
            });

    assertThat(done).containsExactly(0, 1, 2);
  }

  private void counted(Runnable work) {
    most.accumulateAndGet(now.incrementAndGet(), Math::max);
    work.run();
    now.decrementAndGet();
  }

  private static void meet(CountDownLatch latch) {
    latch.countDown();
    while (latch.getCount() > 0) {
      Waiting.REAL_TIME.pause(Duration.ofMillis(1));
    }
  }

  private static List<Integer> jobs(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
