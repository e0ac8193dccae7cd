package dev.crosscheck.report.database;

import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.domain.error.CheckException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Brings the history table up to this release, beside whatever else its schema holds. */
final class Migrations {
  private static final int ATTEMPTS = 5;

  private Migrations() {}

  static void apply(Address address) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      try {
        flyway(address).migrate();
        return;
      } catch (FlywayException e) {
        // Flyway locks migrations, but processes that start together race to create its own table.
        Optional<SQLException> cause = driversFailure(e);
        if (attempt == ATTEMPTS || cause.filter(HistoryFailures::isForbidden).isPresent()) {
          throw cause.orElseThrow(() -> notApplied(address, e));
        }
        Waiting.REAL_TIME.pause(Duration.ofMillis(100L * attempt));
      }
    }
  }

  private static Flyway flyway(Address address) {
    Product product = address.product();
    return Flyway.configure(Migrations.class.getClassLoader())
        .loggers(SilentLogs.class.getName())
        .driver(product.driverClass)
        .jdbcProperties(address.properties())
        .dataSource(
            address.url().reveal(),
            address.properties().get("user"),
            address.properties().get("password"))
        .locations("classpath:dev/crosscheck/report/database/migration")
        .failOnMissingLocations(true)
        .placeholders(Map.of("instant", product.instantType, "options", product.tableOptions))
        .table("crosscheck_migrations")
        .createSchemas(false)
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load();
  }

  private static Optional<SQLException> driversFailure(FlywayException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException driver) {
        return Optional.of(driver);
      }
    }
    return Optional.empty();
  }

  private static CheckException notApplied(Address address, FlywayException failure) {
    return new CheckException(
        "Cannot use "
            + address
            + ": its migrations could not be applied ("
            + failure.getErrorCode()
            + "); remove any failed row from crosscheck_migrations, and run again");
  }
}
