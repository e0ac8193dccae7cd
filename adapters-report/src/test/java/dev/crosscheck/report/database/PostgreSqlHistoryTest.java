package dev.crosscheck.report.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.report.Results;
import dev.crosscheck.testing.PostgreSqlServer;
import dev.crosscheck.testing.SqlServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("server")
class PostgreSqlHistoryTest extends ServerHistoryContract {
  @Override
  SqlServer server() {
    return PostgreSqlServer.shared();
  }

  @Override
  String scheme() {
    return "postgresql";
  }

  @Override
  void killConnection() {
    server()
        .execute(
            "",
            "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE datname = '"
                + name
                + "'");
  }

  @Test
  void usesTheSchemaThatTheUrlNames() {
    server().execute(name, "CREATE SCHEMA audit");
    database =
        new ReportSettings.Database(
            new Secret(database.url().reveal() + "?currentSchema=audit"), SqlServer.ADMIN, null);
    publish(Results.damaged());

    assertThat(server().query(name, "SELECT name FROM audit.crosscheck_history"))
        .containsExactly("orders");
  }
}
