package dev.crosscheck.application.table;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a table that keeps its history.
 *
 * @param id null for a table that was never written
 * @param pinned whether the job asked for this very snapshot
 * @param dataCommits times of the latest commits that changed data (compaction does not), oldest
 *     first
 */
public record Snapshot(@Nullable String id, boolean pinned, List<Instant> dataCommits) {
  public Snapshot {
    dataCommits = List.copyOf(dataCommits);
  }
}
