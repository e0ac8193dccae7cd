package dev.crosscheck.application.run;

import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.domain.error.CheckException;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;

/**
 * Starts jobs in order, and lets only so many work at once. A job that waits for lag gives its turn
 * to the next, but still holds memory, so the number of those is bounded too.
 */
final class Scheduler {
  private final int mostUnderWay;
  private final Semaphore underWay;
  private final Semaphore turns;

  Scheduler(int parallel, int mostWaiting) {
    mostUnderWay = parallel + mostWaiting;
    underWay = new Semaphore(mostUnderWay);
    // Fair, so that a job whose wait is over goes before most of those that have not begun.
    turns = new Semaphore(parallel, true);
  }

  /** Does the work for each item on a thread of its own, and returns when all have ended. */
  <T> void runAll(Collection<T> items, BiConsumer<T, Waiting> work) {
    for (T item : items) {
      underWay.acquireUninterruptibly();
      turns.acquireUninterruptibly();
      Turn turn = new Turn();
      Runnable task =
          () -> {
            try {
              work.accept(item, turn);
            } finally {
              turn.end();
              underWay.release();
            }
          };
      new Thread(task, "crosscheck-job").start();
    }
    underWay.acquireUninterruptibly(mostUnderWay);
    underWay.release(mostUnderWay);
  }

  private final class Turn implements Waiting {
    private boolean held = true;
    private boolean ended;

    @Override
    public void pause(Duration duration) {
      giveUp();
      Waiting.super.pause(duration);
      try {
        turns.acquire();
      } catch (InterruptedException e) {
        throw CheckException.interrupted();
      }
      resume();
    }

    private synchronized void giveUp() {
      if (held) {
        held = false;
        turns.release();
      }
    }

    private synchronized void resume() {
      held = true;
      // A check that outlived its timeout must not keep a turn that nobody will give back.
      if (ended) {
        giveUp();
      }
    }

    synchronized void end() {
      ended = true;
      giveUp();
    }
  }
}
