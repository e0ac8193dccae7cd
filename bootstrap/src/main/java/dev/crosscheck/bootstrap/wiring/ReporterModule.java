package dev.crosscheck.bootstrap.wiring;

import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoMap;
import dagger.multibindings.StringKey;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.report.console.ConsoleReporter;
import dev.crosscheck.report.database.DatabaseReporter;
import dev.crosscheck.report.database.HistoryDatabase;
import dev.crosscheck.report.json.JsonReporter;
import dev.crosscheck.report.webhook.WebhookReporter;
import javax.inject.Singleton;

/** The reporters that serve a whole run, by their name in {@code reportTypes}. */
@Module
interface ReporterModule {
  @Provides
  @IntoMap
  @StringKey("console")
  @Singleton
  static Reporter console(Host host) {
    return new ConsoleReporter(host.terminal().out());
  }

  @Provides
  @IntoMap
  @StringKey("json")
  @Singleton
  static Reporter json(Host host) {
    return new JsonReporter(host.terminal().out());
  }

  @Provides
  @Singleton
  static HistoryDatabase history(Host host) {
    return new HistoryDatabase(host.home(), host.isClusterDriver());
  }

  @Provides
  @IntoMap
  @StringKey("database")
  @Singleton
  static Reporter database(HistoryDatabase history) {
    return new DatabaseReporter(history);
  }

  @Provides
  @IntoMap
  @StringKey("webhook")
  @Singleton
  static Reporter webhook(HistoryDatabase history) {
    return new WebhookReporter(history);
  }
}
