package dev.crosscheck.spark.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.sql.Database;
import java.util.List;

/** The {@code jdbc} datasource: any database whose driver is on the class path. */
public final class JdbcDatasource implements Datasource<JdbcSettings> {
  @Override
  public Class<JdbcSettings> settingsType() {
    return JdbcSettings.class;
  }

  @Override
  public String label(JdbcSettings settings) {
    return ServerSettings.label("jdbc", settings.schema(), settings.table());
  }

  @Override
  public Table open(JdbcSettings settings) {
    return database(settings).open(settings.table());
  }

  @Override
  public List<String> listTables(JdbcSettings settings) {
    return database(settings).listTables();
  }

  private Database database(JdbcSettings settings) {
    return new Database(
        label(settings),
        "the " + settings.subprotocol() + " database",
        requireNonNullElse(settings.username(), ""),
        new JdbcDialect(settings),
        settings.numPartitions(),
        settings.throttle());
  }
}
