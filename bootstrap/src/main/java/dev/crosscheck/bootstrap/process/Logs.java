package dev.crosscheck.bootstrap.process;

import java.util.Map;
import java.util.logging.LogManager;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/** Keeps libraries' logs off the terminal: they are noise, and may quote a table's values. */
public final class Logs {
  private Logs() {}

  /** The launcher does this by options, which spares starting Log4j at all. */
  public static void quiet(Host host) {
    if (host.isSubmitted() && !host.isDebugging() && !isConfiguredByUser()) {
      LogManager.getLogManager().reset();
      Log4j.turnOff();
    }
  }

  /** Spark puts its own profile in force when it starts, unless told a level. */
  public static Map<String, String> sparkSettings(Host host) {
    boolean quiet = host.isSubmitted() && !host.isDebugging() && !isConfiguredByUser();
    return quiet ? Map.of("spark.log.level", "OFF") : Map.of();
  }

  private static boolean isConfiguredByUser() {
    return System.getProperty("log4j2.configurationFile") != null
        || System.getProperty("log4j.configurationFile") != null
        || ClassLoader.getSystemResource("log4j2.properties") != null;
  }

  /** Apart, so that Log4j is loaded only when it is called. */
  private static final class Log4j {
    static void turnOff() {
      Configurator.setAllLevels("", Level.OFF);
    }
  }
}
