package dev.crosscheck.domain.result;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check covered.
 *
 * @param key the key's columns; empty where whole rows were compared
 * @param keysListed for {@code keybased}: distinct keys in the list
 * @param keysOnNeitherSide for {@code keybased}: listed keys that neither side has
 * @param maxLag the longest that the check would wait, {@code auto} resolved
 */
public record Coverage(
    List<String> key,
    int comparedColumns,
    List<String> excludedColumns,
    @Nullable Long keysListed,
    @Nullable Long keysOnNeitherSide,
    Duration maxLag,
    Duration waited,
    long keysRechecked) {
  public Coverage {
    key = List.copyOf(key);
    excludedColumns = List.copyOf(excludedColumns);
  }
}
