package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.secret.Scrubber;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;

/** A catalog's name and Iceberg's properties for it, from the job or from Spark's settings. */
record CatalogDefinition(String name, Map<String, String> properties) {
  private static final String HADOOP_PREFIX = "hadoop.";

  static String nameOf(IcebergSettings settings, SparkRuntime runtime) {
    return settings.catalog() != null
        ? settings.catalog()
        : runtime.settings().getOrDefault("spark.sql.defaultCatalog", "spark_catalog");
  }

  static CatalogDefinition of(IcebergSettings settings, SparkRuntime runtime) {
    String name = nameOf(settings, runtime);
    String setting = "spark.sql.catalog." + name;
    Map<String, String> own = new HashMap<>();
    settings.catalogProperties().forEach((key, value) -> own.put(key, value.reveal()));
    Map<String, String> properties = new HashMap<>();
    // A job that says what kind of catalog it is defines it whole, and gets none of Spark's tokens.
    if (!own.containsKey("type") && !own.containsKey(CatalogProperties.CATALOG_IMPL)) {
      properties.putAll(withPrefix(runtime.settings(), setting + "."));
    }
    properties.putAll(own);
    if (properties.isEmpty() && !runtime.settings().containsKey(setting)) {
      throw new CheckException(
          "catalog: '%s' is not defined. Give catalogProperties, such as {\"type\": \"rest\", \"uri\": ...}, or set %s in Spark's configuration"
              .formatted(name, setting));
    }
    return new CatalogDefinition(name, Map.copyOf(properties));
  }

  Catalog connect(SparkRuntime runtime) {
    Configuration hadoop = new Configuration(runtime.hadoopConfiguration());
    withPrefix(runtime.settings(), "spark.hive.")
        .forEach((key, value) -> hadoop.set("hive." + key, value));
    withPrefix(properties, HADOOP_PREFIX).forEach(hadoop::set);
    requireMetastore(hadoop);

    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(properties);
    // Left to itself, a JDBC catalog creates and alters tables in its database.
    options.remove("jdbc.schema-version");
    options.put("jdbc.init-catalog-tables", "false");
    options.keySet().removeIf(key -> key.startsWith("jdbc.") && !isJdbc());
    return CatalogUtil.buildIcebergCatalog(name, options, hadoop);
  }

  Scrubber secrets() {
    Scrubber secrets = new Scrubber();
    properties.forEach(secrets::rememberProperty);
    return secrets;
  }

  @Override
  public String toString() {
    return name;
  }

  private boolean isJdbc() {
    return "jdbc".equalsIgnoreCase(properties.get("type"))
        || properties.containsKey(CatalogProperties.CATALOG_IMPL);
  }

  /** Without an address, Hive would make an empty metastore in the working folder. */
  private void requireMetastore(Configuration hadoop) {
    boolean hive =
        !properties.containsKey(CatalogProperties.CATALOG_IMPL)
            && properties.getOrDefault("type", "hive").equalsIgnoreCase("hive");
    if (hive
        && !properties.containsKey(CatalogProperties.URI)
        && hadoop.get("hive.metastore.uris", "").isEmpty()
        && hadoop.get("javax.jdo.option.ConnectionURL") == null) {
      throw new CheckException(
          "catalog: '%s' is a Hive catalog with no metastore. Set its uri (thrift://host:9083), or another type: hadoop, rest or jdbc"
              .formatted(name));
    }
  }

  private static Map<String, String> withPrefix(Map<String, String> settings, String prefix) {
    return settings.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(prefix))
        .collect(
            Collectors.toMap(
                entry -> entry.getKey().substring(prefix.length()), Map.Entry::getValue));
  }
}
