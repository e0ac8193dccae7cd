package dev.crosscheck.spark.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.spark.runtime.SparkRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopFileStoreTest {
  @TempDir Path folder;
  private final HadoopFileStore store = new HadoopFileStore(new SparkRuntime(Map.of()));

  @ParameterizedTest
  @ValueSource(strings = {"", "file:", "file://"})
  void replacesALocalFileAndLeavesNothingBesideIt(String scheme) {
    String path = scheme + folder + "/a b%20c/result.json";
    assertThat(store.read(path)).isEmpty();

    store.write(path, "a longer first text");
    store.write(path, "서울");

    assertThat(store.read(path)).contains("서울");
    assertThat(folder.resolve("a b%20c").toFile().list()).containsExactly("result.json");
  }

  @Test
  void putsAPlainPathOnHadoopsDefaultFileSystem() {
    HadoopFileStore mounted =
        new HadoopFileStore(
            new SparkRuntime(
                Map.of(
                    "spark.hadoop.fs.defaultFS",
                    "viewfs://results/",
                    "spark.hadoop.fs.viewfs.mounttable.results.link./out",
                    folder.toUri().toString())));
    assertThat(mounted.read("/out/orders/result.json")).isEmpty();

    mounted.write("/out/orders/result.json", "first");
    mounted.write("/out/orders/result.json", "second");

    assertThat(mounted.read("/out/orders/result.json")).contains("second");
    assertThat(folder.resolve("orders/result.json")).hasContent("second");
  }

  @Test
  void namesAFolderThatCannotBeWritten() throws IOException {
    Path taken = Files.createFile(folder.resolve("out"));

    assertThatThrownBy(() -> store.write(taken + "/result.json", "{}"))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(taken + " is a file, not a folder");
  }

  @Test
  void hidesAPasswordInAnAddress() {
    assertThatThrownBy(() -> store.write("nofs://user:hunter2@bucket/result.json", "{}"))
        .hasMessageContaining("nofs://bucket/result.json")
        .hasMessageNotContaining("hunter2");
  }
}
