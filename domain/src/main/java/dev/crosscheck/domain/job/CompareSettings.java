package dev.crosscheck.domain.job;

import java.util.Map;

/** A job's {@code compare}: target names by source name, and tolerances by column. */
public record CompareSettings(
    Map<String, String> columnMapping, Map<String, Tolerance> tolerances) {
  public static final CompareSettings DEFAULTS = new CompareSettings(Map.of(), Map.of());

  public CompareSettings {
    columnMapping = Map.copyOf(columnMapping);
    tolerances = Map.copyOf(tolerances);
  }
}
