package dev.crosscheck.bootstrap.wiring;

import dagger.BindsInstance;
import dagger.Subcomponent;
import dev.crosscheck.spark.runtime.SparkRuntime;
import javax.inject.Scope;

/** What depends on Spark's settings. Jobs whose settings agree share one. */
@JobGraph.Shared
@Subcomponent(modules = {DatasourceModule.class, EngineModule.class, FileModule.class})
interface JobGraph {
  Toolkit toolkit();

  @Scope
  @interface Shared {}

  @Subcomponent.Factory
  interface Factory {
    JobGraph create(@BindsInstance SparkRuntime runtime);
  }
}
