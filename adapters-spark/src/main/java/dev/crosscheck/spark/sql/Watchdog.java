package dev.crosscheck.spark.sql;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Stops the sessions of interrupted threads, and all sessions when the JVM ends. A thread that
 * waits on a socket does not notice an interrupt itself.
 */
final class Watchdog {
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(5);
  private static final Set<Session> SESSIONS = ConcurrentHashMap.newKeySet();

  static {
    daemon(Watchdog::patrol);
    Runtime.getRuntime().addShutdownHook(new Thread(Watchdog::stopAll));
  }

  private Watchdog() {}

  static void watch(Session session) {
    SESSIONS.add(session);
  }

  static void forget(Session session) {
    SESSIONS.remove(session);
  }

  private static void patrol() {
    while (true) {
      LockSupport.parkNanos(INTERVAL.toNanos());
      for (Session session : SESSIONS) {
        if (session.isInterrupted()) {
          forget(session);
          // Stopping talks to a server, which may be slow to answer.
          daemon(session::stop);
        }
      }
    }
  }

  private static void stopAll() {
    List<Thread> stoppers = SESSIONS.stream().map(session -> daemon(session::stop)).toList();
    long deadline = System.nanoTime() + PATIENCE_AT_EXIT.toNanos();
    try {
      for (Thread stopper : stoppers) {
        TimeUnit.NANOSECONDS.timedJoin(stopper, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "crosscheck-sql-watchdog");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
