package dev.crosscheck.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.Launch.Ended;
import dev.crosscheck.testing.SparkCluster;
import dev.crosscheck.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PackageTest {
  @TempDir Path folder;

  @Test
  void theArchiveRunsFromAnyFolderAndSeveralTimesAtOnce() throws IOException {
    List<String> built =
        Tools.run(
                List.of(
                    Tools.projectRoot().resolve("scripts/package").toString(), folder.toString()))
            .lines()
            .toList();
    Path install = Files.createDirectory(folder.resolve("my tools"));
    Tools.run(
        List.of(
            "tar",
            "-xzf",
            built.get(built.size() - 2),
            "-C",
            install.toString(),
            "--strip-components=1"));
    String link =
        Files.createSymbolicLink(folder.resolve("crosscheck"), Path.of("my tools/bin/crosscheck"))
            .toString();

    Ended demo = new Launch(folder, Map.of(), List.of(link, "demo", "--keep", "shop")).await();
    List<Launch> runs =
        Stream.generate(() -> new Launch(folder, Map.of(), List.of(link, "run", "shop/jobs")))
            .limit(2)
            .toList();

    assertThat(demo.exitCode()).as(demo.toString()).isZero();
    assertThat(runs).extracting(run -> run.await().exitCode()).containsExactly(1, 1);

    // JDK 17 archives no class from a path with a space.
    Path moved = Files.move(install, folder.resolve("moved"));
    Map<String, String> verbose = Map.of("CROSSCHECK_JAVA_OPTS", "-verbose:class");
    Ended version =
        new Launch(folder, verbose, List.of(moved + "/bin/crosscheck", "--version")).await();
    assertThat(version.out()).contains("bootstrap.Main source: shared objects file");
  }

  @Test
  void theJarHoldsNoClassOfSparksOrOfTheDrivers() throws IOException {
    Path lib = Launch.lib();
    Set<String> ours = classes(lib.resolve("crosscheck.jar"));
    for (Path others :
        List.of(
            lib.resolve("drivers"),
            SparkCluster.home("3.5").resolve("jars"),
            SparkCluster.home("4.1").resolve("jars"))) {
      try (Stream<Path> jars = Files.list(others)) {
        for (Path jar : jars.filter(Files::isRegularFile).toList()) {
          assertThat(classes(jar)).filteredOn(ours::contains).as(jar.toString()).isEmpty();
        }
      }
    }
  }

  private static Set<String> classes(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      return file.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .collect(Collectors.toSet());
    }
  }
}
