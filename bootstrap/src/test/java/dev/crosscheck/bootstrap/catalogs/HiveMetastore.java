package dev.crosscheck.bootstrap.catalogs;

import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.SparkCluster;
import dev.crosscheck.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A Thrift metastore process that knows one table, shop.orders. */
final class HiveMetastore extends ServerProcess {
  private final String metadataFile;

  HiveMetastore(String metadataFile) {
    super("hive");
    this.metadataFile = metadataFile;
    launch();
  }

  String uri() {
    return "thrift://" + HOST + ":" + port();
  }

  @Override
  protected List<String> command() {
    String[] iceberg =
        Launch.lib().resolve("iceberg").toFile().list((parent, name) -> name.contains("-4.1_"));
    return List.of(
        Path.of(System.getProperty("java.home"), "bin/java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        SparkCluster.home("4.1") + "/jars/*:" + Launch.lib().resolve("iceberg").resolve(iceberg[0]),
        Tools.projectRoot()
            .resolve("bootstrap/src/test/resources/catalogs/Metastore.java")
            .toString(),
        String.valueOf(port()),
        metadataFile);
  }

  @Override
  protected void probe() throws IOException {
    Files.size(folder().resolve("ready"));
  }
}
