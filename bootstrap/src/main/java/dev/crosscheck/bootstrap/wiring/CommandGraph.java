package dev.crosscheck.bootstrap.wiring;

import dagger.BindsInstance;
import dagger.Component;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.report.database.HistoryDatabase;
import javax.inject.Singleton;

/** What lives as long as a command: above all the reporters that sum a whole run up. */
@Singleton
@Component(modules = ReporterModule.class)
interface CommandGraph {
  JobGraph.Factory jobGraphs();

  HistoryDatabase history();

  @Component.Factory
  interface Factory {
    CommandGraph create(@BindsInstance Host host, @BindsInstance Secrets secrets);
  }
}
