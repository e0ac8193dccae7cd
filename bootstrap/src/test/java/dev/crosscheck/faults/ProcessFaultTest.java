package dev.crosscheck.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("server")
class ProcessFaultTest {
  private Scene scene;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    scene = new Scene(MySqlServer.shared(), folder);
  }

  /** Makes the source a view that computes for minutes, and so cannot notice a lost client. */
  private Launch inLongStatement() throws IOException {
    scene.sql(
        "CREATE VIEW slow AS SELECT id, note FROM orders WHERE BENCHMARK(100000, SHA2(note, 512)) + id = 0");
    scene.source().put("table", "slow").put("numPartitions", 1).putArray("pkColumns").add("id");
    return scene.inMidStatement(scene.start());
  }

  @Test
  void sigtermStopsTheStatementAndSaysSo() throws IOException {
    Launch check = inLongStatement();

    check.process().destroy();

    scene.assertFailed(check, "signal");
  }

  @Test
  void sigkillOfTheLauncherStopsTheStatementAndLeavesAnError() throws IOException {
    Launch check = inLongStatement();

    check.process().destroyForcibly();

    assertThat(scene.ended(check).exitCode()).isNotIn(0, 1);
    // The result says that the job is unfinished, or that it was stopped before it finished.
    scene.assertError("finished");
  }

  @Test
  void sigkillOfJavaLeavesAnUnfinishedResult() throws IOException {
    Launch check = scene.inMidScan(scene.start());

    check.process().children().forEach(ProcessHandle::destroyForcibly);

    assertThat(scene.assertFailed(check, "unfinished").err()).contains("137");
  }

  @Test
  @Tag("slow")
  void anOutputFolderThatTurnsUnwritableIsNamed() throws IOException {
    List<String> command = unprivilegedLauncher();
    command.addAll(scene.arguments("run"));
    scene.environment.put("CROSSCHECK_CLASS_ARCHIVE", "off");
    scene.environment.put("TMPDIR", scene.folder.toString());
    Tools.run(List.of("chmod", "-R", "a+rwX", scene.folder.toString()));
    Launch check = scene.inMidScan(new Launch(scene.folder, scene.environment, command));

    Tools.run(List.of("chmod", "-R", "a-w", scene.resultFolder().toString()));

    assertThat(scene.assertFailed(check, "unfinished").err())
        .contains(scene.resultFolder().toString());
  }

  /** Root may write anywhere, and another user may be unable to read the checkout. */
  private List<String> unprivilegedLauncher() {
    String bin = Tools.projectRoot().resolve("bin").toString();
    Tools.run(List.of("cp", "-R", bin, Launch.lib().toString(), scene.folder.toString()));
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.add(scene.folder.resolve("bin/crosscheck").toString());
    return command;
  }
}
