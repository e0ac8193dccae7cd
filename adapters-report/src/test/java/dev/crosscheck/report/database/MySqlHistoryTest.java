package dev.crosscheck.report.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.report.Results;
import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.SqlServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("server")
class MySqlHistoryTest extends ServerHistoryContract {
  @Override
  SqlServer server() {
    return MySqlServer.shared();
  }

  @Override
  String scheme() {
    return "mysql";
  }

  @Override
  void killConnection() {
    server()
        .query("", "SELECT id FROM information_schema.processlist WHERE db = '" + name + "'")
        .forEach(id -> server().execute("", "KILL " + id));
  }

  @Test
  void storesTimesInUtcWhateverTheUrlSays() {
    database =
        new ReportSettings.Database(
            new Secret(database.url().reveal() + "?serverTimezone=Asia/Seoul"),
            SqlServer.ADMIN,
            null);
    publish(Results.damaged());

    assertThat(
            server()
                .query(
                    name, "SELECT DATE_FORMAT(started_at, '%Y-%m-%d %T') FROM crosscheck_history"))
        .containsExactly("2024-03-01 02:00:00");
  }
}
