package dev.crosscheck.spark.iceberg;

import dev.crosscheck.domain.job.Secret;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An {@code iceberg} side's own fields.
 *
 * @param catalog by default, Spark's default catalog
 * @param namespace its levels joined by dots; by default, the catalog's {@code default-namespace}
 * @param versionAsOf a snapshot ID, tag or branch
 */
public record IcebergSettings(
    @Nullable String catalog,
    @Nullable String namespace,
    @Nullable String table,
    Map<String, Secret> catalogProperties,
    @Nullable String versionAsOf) {

  public IcebergSettings(
      @Nullable String catalog,
      @Nullable String namespace,
      @Nullable String table,
      @Nullable Map<String, Secret> catalogProperties,
      @Nullable String versionAsOf) {
    this.catalog = catalog;
    this.namespace = namespace;
    this.table = table;
    this.catalogProperties = catalogProperties == null ? Map.of() : Map.copyOf(catalogProperties);
    this.versionAsOf = versionAsOf;
  }
}
