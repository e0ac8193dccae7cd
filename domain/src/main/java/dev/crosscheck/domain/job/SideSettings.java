package dev.crosscheck.domain.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a side has whatever its datasource.
 *
 * @param pkColumns null to take the other side's or the declared key; empty to compare whole rows
 * @param customSchema Spark DDL: read these columns as these types
 */
public record SideSettings(
    @Nullable List<String> pkColumns,
    @Nullable String keyColumn,
    List<String> excludedColumns,
    List<TranslatorSetting> translators,
    @Nullable String where,
    @Nullable SoftDelete softDelete,
    List<String> latestBy,
    @Nullable Pipeline pipeline,
    @Nullable String customSchema) {

  public static final SideSettings DEFAULTS = keyedBy(null);

  public SideSettings {
    pkColumns = pkColumns == null ? null : List.copyOf(pkColumns);
    excludedColumns = List.copyOf(excludedColumns);
    translators = List.copyOf(translators);
    latestBy = List.copyOf(latestBy);
  }

  public static SideSettings keyedBy(@Nullable List<String> pkColumns) {
    return new SideSettings(
        pkColumns, null, List.of(), List.of(), null, null, List.of(), null, null);
  }
}
