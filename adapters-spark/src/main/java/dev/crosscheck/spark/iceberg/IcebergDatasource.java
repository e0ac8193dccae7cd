package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;

/** Iceberg tables, read without Spark's reader. Closing it closes the catalogs that it opened. */
public final class IcebergDatasource implements Datasource<IcebergSettings>, AutoCloseable {
  private final SparkRuntime runtime;
  private final Map<CatalogDefinition, Catalog> catalogs = new ConcurrentHashMap<>();

  public IcebergDatasource(SparkRuntime runtime) {
    this.runtime = runtime;
  }

  @Override
  public Class<IcebergSettings> settingsType() {
    return IcebergSettings.class;
  }

  @Override
  public String label(IcebergSettings settings) {
    return Stream.of(
            CatalogDefinition.nameOf(settings, runtime), settings.namespace(), settings.table())
        .filter(Objects::nonNull)
        .collect(Collectors.joining(".", "iceberg ", ""));
  }

  @Override
  public Table open(IcebergSettings settings) {
    String label = label(settings);
    if (settings.table() == null) {
      throw new CheckException("table: name a table of " + label);
    }
    CatalogDefinition definition = CatalogDefinition.of(settings, runtime);
    TableIdentifier name = TableIdentifier.of(namespace(settings, definition), settings.table());
    IcebergFailures failures = new IcebergFailures(label, definition.secrets());
    return new IcebergTable(
        label, () -> load(definition, name, failures), settings.versionAsOf(), failures);
  }

  @Override
  public List<String> listTables(IcebergSettings settings) {
    CatalogDefinition definition = CatalogDefinition.of(settings, runtime);
    Namespace namespace = namespace(settings, definition);
    try {
      return catalog(definition).listTables(namespace).stream()
          .map(TableIdentifier::name)
          .sorted()
          .toList();
    } catch (NoSuchNamespaceException e) {
      throw new CheckException(
          "namespace: the catalog %s has no namespace '%s'".formatted(definition, namespace), e);
    } catch (RuntimeException | LinkageError e) {
      throw new IcebergFailures(label(settings), definition.secrets()).ofCatalog(e);
    }
  }

  @Override
  public void close() throws IOException {
    for (Catalog catalog : catalogs.values()) {
      if (catalog instanceof Closeable connected) {
        connected.close();
      }
    }
    catalogs.clear();
  }

  /** Asks the catalog each time: a cached table would not show new commits. */
  private BaseTable load(
      CatalogDefinition definition, TableIdentifier name, IcebergFailures failures) {
    try {
      if (catalog(definition).loadTable(name) instanceof BaseTable table) {
        return table;
      }
      throw new CheckException("table: " + name + " is a metadata table; name the table itself");
    } catch (NoSuchTableException | NoSuchNamespaceException e) {
      throw new CheckException(
          "table: the catalog %s has no Iceberg table '%s'; check namespace and table, letter case too"
              .formatted(definition, name),
          e);
    } catch (RuntimeException | LinkageError e) {
      throw failures.ofCatalog(e);
    }
  }

  private Catalog catalog(CatalogDefinition definition) {
    return catalogs.computeIfAbsent(definition, absent -> absent.connect(runtime));
  }

  private static Namespace namespace(IcebergSettings settings, CatalogDefinition definition) {
    String namespace =
        settings.namespace() != null
            ? settings.namespace()
            : definition.properties().get("default-namespace");
    if (namespace == null) {
      throw new CheckException(
          "namespace: name the namespace (the database) of the table in the catalog " + definition);
    }
    return Namespace.of(namespace.split("\\.", -1));
  }
}
