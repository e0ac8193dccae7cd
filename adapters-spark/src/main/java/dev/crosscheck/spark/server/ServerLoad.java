package dev.crosscheck.spark.server;

import java.time.Duration;
import java.util.Set;

/**
 * How busy a server is. What it does not tell is zero.
 *
 * @param threadsRunning statements that it is running, besides ours
 * @param notes sentences for the report, such as that replica lag could not be watched
 */
public record ServerLoad(long threadsRunning, Duration replicaLag, Set<String> notes) {
  public static final ServerLoad IDLE = new ServerLoad(0, Duration.ZERO, Set.of());

  public ServerLoad {
    notes = Set.copyOf(notes);
  }
}
