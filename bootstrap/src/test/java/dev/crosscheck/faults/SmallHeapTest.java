package dev.crosscheck.faults;

import dev.crosscheck.testing.MySqlServer;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Too little memory, and input past the stated limits. */
@Tag("server")
class SmallHeapTest {
  private static final int MIB = 1 << 20;

  @TempDir Path folder;

  private Scene scene(MySqlServer server, int heapMib) throws IOException {
    Scene scene = new Scene(server, folder);
    scene.source().remove("throttle");
    scene.environment.put("CROSSCHECK_JAVA_OPTS", "-Xmx" + heapMib + "m");
    return scene;
  }

  @Test
  void tooLittleHeapNamesTheSettingToRaise() throws IOException {
    Scene scene = scene(MySqlServer.shared(), 64);
    scene.sql(
        "UPDATE orders SET note = REPEAT('x', " + 50 * MIB + ") WHERE id = " + Scene.ROWS / 3);

    scene.assertFailed(scene.start(), "memory", "spark.driver.memory");
  }

  /** A driver holds a whole row before it can be measured, so the larger value fills the heap. */
  @ParameterizedTest
  @CsvSource({"65, 512, a value is larger", "300, 256, Out of memory"})
  @Tag("slow")
  void aSourceValuePastTheLimitIsRefused(int valueMib, int heapMib, String cause)
      throws IOException {
    try (MySqlServer server = MySqlServer.start("--max-allowed-packet=1G")) {
      Scene scene = scene(server, heapMib);
      scene.sql(
          "UPDATE orders SET note = REPEAT('x', "
              + valueMib * MIB
              + ") WHERE id = "
              + Scene.ROWS / 3);

      scene.assertFailed(scene.start(), cause, "64 MiB");
    }
  }

  @Test
  @Tag("slow")
  void aTargetValuePastTheLimitIsRefused() throws IOException {
    Scene scene = scene(MySqlServer.shared(), 512);
    scene.copy.append(0, "x".repeat(65 * MIB));

    scene.assertFailed(scene.start(), "64 MiB");
  }

  @Test
  @Tag("slow")
  void jsonNestedPastTheLimitIsRefused() throws IOException {
    Scene scene = scene(MySqlServer.shared(), 128);
    scene.sql(
        "UPDATE orders SET note = CONCAT(REPEAT('[', 1000000), REPEAT(']', 1000000)) WHERE id = 1");
    scene
        .source()
        .putArray("translators")
        .addObject()
        .put("type", "json")
        .putArray("columns")
        .add("note");

    scene.assertFailed(scene.start(), "200 levels");
  }

  @Test
  void aJobFilePastTheLimitIsRefused() throws IOException {
    Scene scene = scene(MySqlServer.shared(), 64);
    List<String> arguments = scene.arguments("run");
    try (RandomAccessFile job = new RandomAccessFile(arguments.get(1), "rw")) {
      job.setLength(500L * MIB);
    }

    scene.assertFailed(scene.start(arguments), "1 MiB");
  }
}
