package dev.crosscheck.bootstrap.wiring;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoMap;
import dagger.multibindings.StringKey;
import dev.crosscheck.application.report.FileStore;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.application.report.ResultStore;
import dev.crosscheck.report.html.HtmlReporter;
import dev.crosscheck.report.json.JsonResultStore;
import dev.crosscheck.spark.files.HadoopFileStore;
import dev.crosscheck.spark.runtime.SparkRuntime;

/** Whatever writes to the output folder, whose credentials are among Spark's settings. */
@Module
interface FileModule {
  @Provides
  static FileStore files(SparkRuntime runtime) {
    return new HadoopFileStore(runtime);
  }

  @Provides
  static ResultStore results(FileStore files) {
    return new JsonResultStore(files);
  }

  @Provides
  @IntoMap
  @StringKey("html")
  @JobGraph.Shared
  static Reporter html(FileStore files) {
    return new HtmlReporter(files);
  }
}
