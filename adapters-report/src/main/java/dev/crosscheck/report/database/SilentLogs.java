package dev.crosscheck.report.database;

import org.flywaydb.core.api.logging.Log;
import org.flywaydb.core.api.logging.LogCreator;

/** Drops Flyway's log, which holds the database's URL. Flyway loads this class by its name. */
public final class SilentLogs implements LogCreator, Log {
  @Override
  public Log createLogger(Class<?> owner) {
    return this;
  }

  @Override
  public boolean isDebugEnabled() {
    return false;
  }

  @Override
  public void debug(String message) {}

  @Override
  public void info(String message) {}

  @Override
  public void warn(String message) {}

  @Override
  public void error(String message) {}

  @Override
  public void error(String message, Exception cause) {}

  @Override
  public void notice(String message) {}
}
