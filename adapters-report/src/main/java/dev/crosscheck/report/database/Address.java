package dev.crosscheck.report.database;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Where a history database is, and how to connect to it.
 *
 * @param properties the driver's, with the account
 * @param file the embedded database's; null for a server
 */
record Address(Product product, Secret url, Map<String, String> properties, @Nullable Path file) {

  /**
   * H2 locks its file for one process, and processes take turns. Its AUTO_SERVER mode would share
   * the file, but listens on every network interface.
   */
  static Address embedded(Path home) {
    Path folder = home.toAbsolutePath();
    if (folder.toString().contains(";")) {
      throw new CheckException(
          "CROSSCHECK_HOME is "
              + folder
              + ", but the embedded history cannot lie under a path with ';'; choose another folder");
    }
    // Commits reach the file at once, so nothing depends on a clean exit.
    String url =
        "jdbc:h2:file:"
            + folder.resolve("history")
            + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;MAX_COMPACT_TIME=50";
    return new Address(
        Product.H2,
        new Secret(url),
        Map.of("user", "sa", "password", ""),
        folder.resolve("history.mv.db"));
  }

  boolean isAbsentFile() {
    return file != null && Files.notExists(file);
  }

  // Not through DriverManager, which loads every driver in sight and misses those in --jars.
  Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.putAll(properties);
    Connection connection = driver().connect(url.reveal(), settings);
    if (connection == null) {
      throw new SQLException("The driver does not accept the URL", "08001");
    }
    return connection;
  }

  private Driver driver() {
    try {
      return Class.forName(product.driverClass)
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new CheckException(
          "report.database needs the JDBC driver "
              + product.driverClass
              + ", which is not on the class path; add its jar, under spark-submit with --jars",
          e);
    }
  }

  /** Names the database for a message, without its URL. */
  @Override
  public String toString() {
    return file != null ? "the history file " + file : "the history database (report.database.url)";
  }
}
