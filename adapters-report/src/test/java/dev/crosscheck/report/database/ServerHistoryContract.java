package dev.crosscheck.report.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.report.Destination;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.report.Results;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.SqlServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the history also does in a user's server. */
abstract class ServerHistoryContract extends HistoryContract {
  String name;

  abstract SqlServer server();

  abstract String scheme();

  /** Ends the history's own connection from the server's side. */
  abstract void killConnection();

  @Override
  ReportSettings.Database newDatabase() {
    name = server().newDatabase();
    return settings(url(server().port(), name), SqlServer.ADMIN, "");
  }

  @Override
  Connection connect() throws SQLException {
    return server().connect(name);
  }

  @Test
  void anAccountThatOnlyReadsFailsBeforeTheScanButSeesTheHistory() {
    ReportSettings.Database reader =
        settings(url(server().port(), name), SqlServer.READER, SqlServer.READER_PASSWORD);
    publish(Results.damaged());

    assertRefused(reader, "user 'checker' lacks a privilege");
    assertThat(history.since(reader, Instant.EPOCH)).hasSize(1);
  }

  /** Slow, since Flyway tries ten times to create its table. */
  @Test
  @Tag("slow")
  void anAccountThatMayNotCreateTablesCostsARunOneWait() {
    Destination reader =
        Results.destination(
            settings(url(server().port(), name), SqlServer.READER, SqlServer.READER_PASSWORD));
    Throwable first = catchThrowable(() -> new DatabaseReporter(history).verify(reader));

    assertThat(first).hasMessageContaining("user 'checker' lacks a privilege");
    assertThat(catchThrowable(() -> new DatabaseReporter(history).verify(reader))).isSameAs(first);
  }

  @Test
  void takesTheAccountFromTheUrl() {
    publish(Results.damaged());
    String url =
        url(server().port(), name)
            + "?user=checker&password="
            + URLEncoder.encode(SqlServer.READER_PASSWORD, UTF_8);

    assertThat(
            history.since(new ReportSettings.Database(new Secret(url), null, null), Instant.EPOCH))
        .hasSize(1);
  }

  @Test
  void survivesALostConnection() {
    publish(Results.damaged());
    history.release();
    publish(Results.damaged());
    killConnection();
    publish(Results.withWrongKeys("users", 0));

    assertThat(history.since(database, Instant.EPOCH)).hasSize(2);
  }

  @Test
  void explainsRefusalsWithoutTheUrl() {
    String url = url(server().port(), name);
    assertRefused(
        settings(url, SqlServer.READER, "hunter2"), "refused the login of user 'checker'");
    assertRefused(
        settings(url(server().port(), "hunter2"), SqlServer.ADMIN, ""), "no such database");
    assertRefused(settings(url + "?socketFactory=hunter2", SqlServer.ADMIN, ""), "not allowed");
    assertRefused(settings(url + "?password=hunter2%", SqlServer.ADMIN, ""), "%25");
    assertRefused(
        settings(url.replace("//", "//me:hunter2@"), SqlServer.ADMIN, ""), "must look like");
    assertRefused(settings(url.replace("jdbc:", ""), SqlServer.ADMIN, ""), "must look like");
    assertRefused(settings("jdbc:h2:mem:hunter2", SqlServer.ADMIN, ""), "must look like");
  }

  @Test
  void givesUpOnASilentServer() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
      String oneSecond = scheme().equals("mysql") ? "1000" : "1";
      String url =
          url(silent.getLocalPort(), "hunter2")
              + "?socketTimeout="
              + oneSecond
              + "&connectTimeout="
              + oneSecond;

      assertRefused(settings(url, SqlServer.ADMIN, ""), "failed or timed out");
    }
  }

  private void assertRefused(ReportSettings.Database settings, String why) {
    assertThatThrownBy(() -> new DatabaseReporter(history).verify(Results.destination(settings)))
        .isInstanceOf(CheckException.class)
        .hasMessageContainingAll("report.database.url", why)
        .hasMessageNotContainingAny("hunter2", ServerProcess.HOST, name)
        .hasNoCause();
  }

  private String url(int port, String schema) {
    return "jdbc:" + scheme() + "://" + ServerProcess.HOST + ":" + port + "/" + schema;
  }

  private static ReportSettings.Database settings(String url, String user, String password) {
    return new ReportSettings.Database(new Secret(url), user, new Secret(password));
  }
}
