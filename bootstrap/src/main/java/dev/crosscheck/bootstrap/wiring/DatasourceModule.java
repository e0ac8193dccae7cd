package dev.crosscheck.bootstrap.wiring;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoMap;
import dagger.multibindings.StringKey;
import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.spark.iceberg.IcebergDatasource;
import dev.crosscheck.spark.jdbc.JdbcDatasource;
import dev.crosscheck.spark.mongodb.MongoDbDatasource;
import dev.crosscheck.spark.mysql.MySqlDatasource;
import dev.crosscheck.spark.postgresql.PostgreSqlDatasource;
import dev.crosscheck.spark.runtime.SparkRuntime;

/** The datasources, by their {@code datasourceType}. Each is made when a job first names it. */
@Module
interface DatasourceModule {
  @Provides
  @IntoMap
  @StringKey("mysql")
  @JobGraph.Shared
  static Datasource<?> mysql() {
    return new MySqlDatasource();
  }

  @Provides
  @IntoMap
  @StringKey("postgresql")
  @JobGraph.Shared
  static Datasource<?> postgresql() {
    return new PostgreSqlDatasource();
  }

  @Provides
  @IntoMap
  @StringKey("jdbc")
  @JobGraph.Shared
  static Datasource<?> jdbc() {
    return new JdbcDatasource();
  }

  @Provides
  @IntoMap
  @StringKey("mongodb")
  @JobGraph.Shared
  static Datasource<?> mongodb() {
    return new MongoDbDatasource();
  }

  @Provides
  @IntoMap
  @StringKey("iceberg")
  @JobGraph.Shared
  static Datasource<?> iceberg(SparkRuntime runtime) {
    return new IcebergDatasource(runtime);
  }
}
