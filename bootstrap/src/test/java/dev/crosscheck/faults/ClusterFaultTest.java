package dev.crosscheck.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.SparkCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ClusterFaultTest {
  private static SparkCluster cluster;

  private Scene scene;
  private Path events;

  @BeforeAll
  static void startCluster() {
    cluster = new SparkCluster("4.1");
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    scene = new Scene(MySqlServer.shared(), folder);
    scene.scanFor(Duration.ofSeconds(10));
    scene.environment.putAll(cluster.environment());
    events = Files.createDirectory(folder.resolve("events"));
  }

  private Launch submit(String... settings) throws IOException {
    List<String> arguments = scene.arguments("submit");
    arguments.add("--");
    arguments.addAll(cluster.submitOptions("client"));
    Stream.concat(
            Stream.of(
                "spark.eventLog.enabled=true",
                "spark.eventLog.dir=" + events,
                "spark.eventLog.compress=false",
                "spark.eventLog.rolling.enabled=false"),
            Stream.of(settings))
        .forEach(setting -> arguments.addAll(List.of("--conf", setting)));
    return scene.start(arguments);
  }

  private boolean logged(String text) throws IOException {
    try (Stream<Path> logs = Files.list(events)) {
      Path log =
          logs.filter(file -> file.getFileName().toString().startsWith("app-"))
              .findAny()
              .orElseThrow();
      return Files.readString(log).contains(text);
    }
  }

  @Test
  void killedExecutorsChangeNoCount() throws IOException {
    Launch check = scene.inMidScan(submit());

    cluster.executors().forEach(ProcessHandle::destroyForcibly);

    scene.assertExactCounts(check);
    assertThat(logged("ExecutorLostFailure")).isTrue();
  }

  @Test
  void speculativeTasksChangeNoCount() throws IOException {
    scene.source().put("numPartitions", 1);

    // Spark starts a task's speculative copy only on a host of another name.
    try (ServerProcess unused = cluster.addWorker("localhost")) {
      scene.assertExactCounts(
          submit(
              "spark.speculation=true",
              "spark.speculation.quantile=0.1",
              "spark.speculation.multiplier=0.1",
              "spark.speculation.efficiency.enabled=false",
              "spark.speculation.task.duration.threshold=1s"));
    }

    assertThat(logged("\"Speculative\":true")).isTrue();
  }

  @Test
  void sigtermEndsTheApplication() throws IOException {
    scene.scanFor(Duration.ofSeconds(30));
    Launch check = scene.inMidScan(submit());

    check.process().destroy();

    scene.assertFailed(check, "signal");
  }
}
