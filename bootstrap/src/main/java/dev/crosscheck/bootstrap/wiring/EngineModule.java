package dev.crosscheck.bootstrap.wiring;

import dagger.Module;
import dagger.Provides;
import dev.crosscheck.application.check.TableCheck;
import dev.crosscheck.spark.engine.SparkEngine;
import dev.crosscheck.spark.files.HadoopKeyFiles;
import dev.crosscheck.spark.runtime.SparkRuntime;

/** The check, on the Spark engine. */
@Module
interface EngineModule {
  @Provides
  @JobGraph.Shared
  static TableCheck tableCheck(SparkRuntime runtime) {
    return new TableCheck(new SparkEngine(runtime), new HadoopKeyFiles(runtime));
  }
}
