package dev.crosscheck.spark.mysql;

import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.sql.Database;
import java.util.List;

/** The {@code mysql} datasource. */
public final class MySqlDatasource implements Datasource<MySqlSettings> {
  @Override
  public Class<MySqlSettings> settingsType() {
    return MySqlSettings.class;
  }

  @Override
  public String label(MySqlSettings settings) {
    return ServerSettings.label("mysql", settings.database(), settings.table());
  }

  @Override
  public Table open(MySqlSettings settings) {
    return database(settings).open(settings.table());
  }

  @Override
  public List<String> listTables(MySqlSettings settings) {
    return database(settings).listTables();
  }

  private Database database(MySqlSettings settings) {
    return new Database(
        label(settings),
        settings.address(),
        settings.username(),
        new MySqlDialect(settings),
        settings.numPartitions(),
        settings.throttle());
  }
}
