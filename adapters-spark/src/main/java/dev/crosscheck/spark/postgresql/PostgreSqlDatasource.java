package dev.crosscheck.spark.postgresql;

import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.sql.Database;
import java.util.List;

/** The {@code postgresql} datasource. */
public final class PostgreSqlDatasource implements Datasource<PostgreSqlSettings> {
  @Override
  public Class<PostgreSqlSettings> settingsType() {
    return PostgreSqlSettings.class;
  }

  @Override
  public String label(PostgreSqlSettings settings) {
    return ServerSettings.label(
        "postgresql", settings.database(), settings.schema(), settings.table());
  }

  @Override
  public Table open(PostgreSqlSettings settings) {
    return database(settings).open(settings.table());
  }

  @Override
  public List<String> listTables(PostgreSqlSettings settings) {
    return database(settings).listTables();
  }

  private Database database(PostgreSqlSettings settings) {
    return new Database(
        label(settings),
        settings.address(),
        settings.username(),
        new PostgreSqlDialect(settings),
        settings.numPartitions(),
        settings.throttle());
  }
}
