package dev.crosscheck.benchmark.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** Remembers which steps of loading are done, so that loading can stop and go on later. */
final class Steps {
  interface Step {
    void run() throws Exception;
  }

  private final Path folder;
  private final Instant deadline;

  Steps(Path folder, Instant deadline) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.deadline = deadline;
  }

  void once(String name, Step step) throws Exception {
    Path marker = folder.resolve(name);
    if (Files.exists(marker)) {
      return;
    }
    if (Instant.now().isAfter(deadline)) {
      throw new OutOfTimeException();
    }
    step.run();
    Files.createFile(marker);
  }
}
