package dev.crosscheck.domain.plan;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a side's rows are live: the newest version of each key, unless it is a tombstone or
 * fails {@code where}.
 *
 * @param version the columns that order a key's versions; empty if it has only one
 */
public record SidePlan(
    List<SideColumn> version,
    List<Tombstone> tombstones,
    @Nullable String where,
    @Nullable String splitColumn)
    implements Serializable {
  public SidePlan {
    version = List.copyOf(version);
    tombstones = List.copyOf(tombstones);
  }

  SidePlan anyRow() {
    return new SidePlan(List.of(), List.of(), null, splitColumn);
  }
}
