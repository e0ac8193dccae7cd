package dev.crosscheck.report.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.report.Results;
import dev.crosscheck.report.text.Outcomes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class EmbeddedHistoryTest extends HistoryContract {
  @Override
  ReportSettings.Database newDatabase() {
    return Results.NOWHERE.settings().database();
  }

  @Override
  Connection connect() throws SQLException {
    return Address.embedded(home).connect();
  }

  @Test
  void processesTakeTurnsAndAnAbruptEndLosesNothing() throws Exception {
    List<Process> writers = new ArrayList<>();
    for (int writer = 0; writer < 4; writer++) {
      writers.add(
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  AbruptWriter.class.getName(),
                  home.toString(),
                  "job-" + writer)
              .redirectErrorStream(true)
              .start());
    }
    for (Process writer : writers) {
      assertThat(new String(writer.getInputStream().readAllBytes(), UTF_8)).isEmpty();
      assertThat(writer.waitFor()).isZero();
    }

    assertThat(history.since(database, Instant.EPOCH)).hasSize(4 * 25);
  }

  /** The stored file must never be replaced: it stands for users' files across upgrades of H2. */
  @Test
  void opensAFileOfTheFirstRelease() throws IOException {
    try (InputStream stored =
        new GZIPInputStream(getClass().getResourceAsStream("history-0.1.0.mv.db.gz"))) {
      Files.copy(stored, home.resolve("history.mv.db"));
    }
    publish(Results.withWrongKeys("users", 0));

    assertThat(history.since(database, Instant.EPOCH))
        .hasSize(2)
        .contains(Outcomes.of(Results.damaged()));
  }

  @Test
  void isRefusedOnAClustersDriver() {
    assertThatThrownBy(
            () -> new DatabaseReporter(new HistoryDatabase(home, true)).verify(Results.NOWHERE))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("CROSSCHECK_DATABASE_URL");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void readingMakesNoFile() {
    assertThat(history.since(database, Instant.EPOCH)).isEmpty();
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void leavesADamagedFileAsItIs() throws IOException {
    String junk = "not a database\n".repeat(2000);
    Path file = Files.writeString(home.resolve("history.mv.db"), junk);

    assertThatThrownBy(() -> publish(Results.damaged()))
        .isInstanceOf(CheckException.class)
        .hasMessageContainingAll(file.toString(), "damaged");
    assertThat(file).hasContent(junk);
  }

  @Test
  void namesAHomeThatCannotBeUsed() throws IOException {
    for (Path bad : List.of(Files.createFile(home.resolve("file")), home.resolve("a;b"))) {
      assertThatThrownBy(
              () -> new DatabaseReporter(new HistoryDatabase(bad, false)).verify(Results.NOWHERE))
          .isInstanceOf(CheckException.class)
          .hasMessageContainingAll(bad.toString(), "CROSSCHECK_HOME");
    }
  }

  /** A process that ends with its connection open, as if killed. */
  static final class AbruptWriter {
    private AbruptWriter() {}

    public static void main(String[] arguments) {
      DatabaseReporter reporter =
          new DatabaseReporter(new HistoryDatabase(Path.of(arguments[0]), false));
      reporter.verify(Results.NOWHERE);
      for (int job = 0; job < 25; job++) {
        reporter.publish(Results.withWrongKeys(arguments[1] + "-" + job, 0), Results.NOWHERE);
      }
      Runtime.getRuntime().halt(0);
    }
  }
}
