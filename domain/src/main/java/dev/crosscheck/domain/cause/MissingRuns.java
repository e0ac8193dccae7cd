package dev.crosscheck.domain.cause;

import dev.crosscheck.domain.result.Gap;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds runs of consecutive integers among the missing keys, in bounded memory. */
public final class MissingRuns implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int RUNS_TRACKED = 50_000;
  private static final int GAPS_REPORTED = 5;

  /** Each run's last key, by its first. */
  private final NavigableMap<Long, Long> runs = new TreeMap<>();

  private boolean tooMany;
  private long count;
  private long lowest = Long.MAX_VALUE;
  private long highest = Long.MIN_VALUE;

  public void add(long key) {
    count++;
    lowest = Math.min(lowest, key);
    highest = Math.max(highest, key);
    join(key, key);
  }

  public void addAll(MissingRuns other) {
    count += other.count;
    lowest = Math.min(lowest, other.lowest);
    highest = Math.max(highest, other.highest);
    tooMany |= other.tooMany;
    other.runs.forEach(this::join);
  }

  private void join(long first, long last) {
    tooMany |= runs.size() > RUNS_TRACKED;
    if (tooMany) {
      runs.clear();
      return;
    }
    Long endOfNext = last == Long.MAX_VALUE ? null : runs.remove(last + 1);
    Map.Entry<Long, Long> before = runs.lowerEntry(first);
    boolean extendsBefore = before != null && before.getValue() == first - 1;
    runs.put(extendsBefore ? before.getKey() : first, endOfNext == null ? last : endOfNext);
  }

  /** The longest runs of two or more keys. */
  public List<Gap> gaps(String column) {
    if (count > 1 && highest - lowest == count - 1) {
      return List.of(new Gap(column, lowest, highest));
    }
    return runs.entrySet().stream()
        .map(run -> new Gap(column, run.getKey(), run.getValue()))
        .filter(gap -> !tooMany && gap.keys() > 1)
        .sorted(Comparator.comparingLong(Gap::keys).reversed())
        .limit(GAPS_REPORTED)
        .toList();
  }
}
