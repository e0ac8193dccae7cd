package dev.crosscheck.application.check;

import dev.crosscheck.domain.result.SchemaDifference;
import java.time.Duration;
import java.util.List;

/** What a check would do, for people to read. */
public record PlanSummary(
    SidePart source,
    SidePart target,
    List<String> key,
    List<Pair> pairs,
    List<String> excludedColumns,
    SchemaDifference schema,
    Duration maxLag,
    List<String> notes) {

  /** One side's table, its estimated rows (-1 if unknown), and how it would be read. */
  public record SidePart(String table, long estimatedRows, List<String> reading) {}

  /** Two columns, their types, and the rule between them. */
  public record Pair(
      String source, String sourceType, String target, String targetType, String rule) {}
}
