package dev.crosscheck.domain.plan;

import dev.crosscheck.domain.job.Pipeline;
import dev.crosscheck.domain.job.SoftDelete;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a CDC writer adds to a table, and what they mean.
 *
 * @param versionColumns those that the table has order a key's versions, in turn
 * @param softDelete null where the writer removes deleted rows
 */
record PipelineLayout(
    Predicate<String> isMetadata, List<String> versionColumns, @Nullable SoftDelete softDelete) {
  static final PipelineLayout NONE = new PipelineLayout(name -> false, List.of(), null);

  private static final Set<String> OLAKE_COLUMNS =
      Set.of("_olake_id", "_op_type", "_olake_timestamp", "_cdc_timestamp");

  static PipelineLayout of(@Nullable Pipeline pipeline) {
    if (pipeline == null) {
      return NONE;
    }
    return switch (pipeline) {
      // Its timestamp ties within a burst, so only the offset orders versions.
      case KAFKA_CONNECT ->
          new PipelineLayout(
              name -> name.equals("_cdc"),
              List.of("_cdc.offset"),
              new SoftDelete("_cdc.op", List.of("D")));
      case DEBEZIUM_SERVER ->
          new PipelineLayout(
              name -> name.matches("__(op|deleted|table|db|schema|collection|ts_.s|source_.*)"),
              List.of("__source_ts_ns", "__source_ts_ms"),
              new SoftDelete("__deleted", List.of("true")));
      case FLINK_CDC -> NONE;
      case OLAKE ->
          new PipelineLayout(
              name -> OLAKE_COLUMNS.contains(name) || name.startsWith("_cdc_"),
              List.of(),
              new SoftDelete("_op_type", List.of("d")));
    };
  }

  /** The name that OLake gives a source's column. */
  static String olakeName(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
  }
}
