package dev.crosscheck.faults;

import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.MySqlServer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The copy has mismatches, so a check goes back to its files after the throttled scan. */
@Tag("server")
class IcebergFaultTest {
  private Scene scene;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    scene = new Scene(MySqlServer.shared(), folder);
  }

  @Test
  void aDeletedDataFileIsNamed() throws IOException {
    Launch check = scene.inMidScan(scene.start());

    Files.delete(scene.copy.dataFile());

    scene.assertFailed(check, scene.copy.dataFile().getFileName().toString());
  }

  @Test
  @Tag("slow")
  void aDataFileCutShortIsNamed() throws IOException {
    Launch check = scene.inMidScan(scene.start());

    try (FileChannel file = FileChannel.open(scene.copy.dataFile(), StandardOpenOption.WRITE)) {
      file.truncate(file.size() / 2);
    }

    scene.assertFailed(check, scene.copy.dataFile().getFileName().toString());
  }

  @Test
  @Tag("slow")
  void anExpiredSnapshotIsNeverSwappedForANewerOne() throws IOException {
    String snapshot = Long.toString(scene.copy.table().currentSnapshot().snapshotId());
    scene.job.withObjectProperty("target").put("versionAsOf", snapshot);
    Launch check = scene.inMidScan(scene.start());

    scene.copy.compactAndExpire();

    scene.assertFailed(check, "expir");
  }

  @Test
  @Tag("slow")
  void aSchemaChangeLeavesTheSnapshotAsItWas() throws IOException {
    Launch check = scene.inMidScan(scene.start());

    scene
        .copy
        .table()
        .updateSchema()
        .deleteColumn("note")
        .addColumn("added", Types.LongType.get())
        .commit();

    scene.assertExactCounts(check);
  }
}
