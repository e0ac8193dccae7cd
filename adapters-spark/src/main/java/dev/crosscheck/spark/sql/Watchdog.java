package dev.crosscheck.spark.sql;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Stops the connections of interrupted threads, and all connections when the JVM ends. A thread
 * that waits on a socket does not notice an interrupt itself.
 */
final class Watchdog {
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final Duration PATIENCE_AT_EXIT = Duration.ofSeconds(5);
  private static final Set<StoppableConnection> CONNECTIONS = ConcurrentHashMap.newKeySet();

  static {
    daemon(Watchdog::patrol);
    Runtime.getRuntime().addShutdownHook(new Thread(Watchdog::stopAll));
  }

  private Watchdog() {}

  static void watch(StoppableConnection connection) {
    CONNECTIONS.add(connection);
  }

  static void forget(StoppableConnection connection) {
    CONNECTIONS.remove(connection);
  }

  private static void patrol() {
    while (true) {
      LockSupport.parkNanos(INTERVAL.toNanos());
      for (StoppableConnection connection : CONNECTIONS) {
        if (connection.isInterrupted()) {
          forget(connection);
          // Stopping talks to a server, which may be slow to answer.
          daemon(connection::stop);
        }
      }
    }
  }

  private static void stopAll() {
    List<Thread> stoppers =
        CONNECTIONS.stream().map(connection -> daemon(connection::stop)).toList();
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
