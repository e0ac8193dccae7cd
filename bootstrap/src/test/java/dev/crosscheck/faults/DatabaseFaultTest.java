package dev.crosscheck.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.MySqlServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("server")
class DatabaseFaultTest {
  @TempDir Path folder;

  @Test
  void killedConnectionsChangeNoCount() throws IOException {
    Scene scene = new Scene(MySqlServer.shared(), folder);
    Launch check = scene.inMidScan(scene.start());

    List<String> connections = scene.connections("TRUE");
    connections.forEach(id -> scene.sql("KILL " + id));

    assertThat(connections).isNotEmpty();
    scene.assertExactCounts(check);
  }

  @Test
  @Tag("slow")
  void aRestartChangesNoCount() throws IOException {
    try (MySqlServer server = MySqlServer.start()) {
      Scene scene = new Scene(server, folder);
      scene.scanFor(Duration.ofSeconds(5));
      Launch check = scene.inMidScan(scene.start());

      server.restart();

      scene.assertExactCounts(check);
    }
  }

  @Test
  @Tag("slow")
  void aServerThatStaysDownIsNamed() throws IOException {
    try (MySqlServer server = MySqlServer.start()) {
      Scene scene = new Scene(server, folder);
      scene.scanFor(Duration.ofSeconds(5));
      Launch check = scene.inMidScan(scene.start());

      server.stop();
      check.await();
      server.launch();

      scene.assertFailed(check, MySqlServer.HOST + ":" + server.port());
    }
  }

  @Test
  @Tag("slow")
  void anAddedColumnChangesNoCount() throws IOException {
    Scene scene = new Scene(MySqlServer.shared(), folder);
    Launch check = scene.inMidScan(scene.start());

    scene.sql("ALTER TABLE orders ADD COLUMN added INT DEFAULT 7 FIRST");

    scene.assertExactCounts(check);
  }

  @Test
  void aDroppedColumnIsNamed() throws IOException {
    Scene scene = new Scene(MySqlServer.shared(), folder);
    Launch check = scene.inMidScan(scene.start());

    scene.sql("ALTER TABLE orders DROP COLUMN note");

    scene.assertFailed(check, "note");
  }
}
