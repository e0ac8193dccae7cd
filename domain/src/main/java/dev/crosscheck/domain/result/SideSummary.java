package dev.crosscheck.domain.result;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What was read of one side, and at what cost to its server.
 *
 * @param table such as {@code mysql shop.orders}
 * @param rows live rows among the keys checked
 * @param snapshotId of the last Iceberg snapshot read
 * @param lastCommit the newest data commit in that snapshot
 * @param connections the most that were open at once; 0 where there is no server
 * @param paused how long the throttle held reading back, summed over connections
 */
public record SideSummary(
    String table,
    long rows,
    @Nullable String snapshotId,
    @Nullable Instant lastCommit,
    int connections,
    Duration longestStatement,
    Duration paused) {}
