package dev.crosscheck.bootstrap.process;

import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A folder that only this user can enter, deleted with all that it holds. */
public final class TemporaryFolder implements AutoCloseable {
  private final Path path;

  public TemporaryFolder() {
    try {
      path = Files.createTempDirectory("crosscheck-").toAbsolutePath();
    } catch (IOException e) {
      throw new CheckException("Cannot make a temporary folder; set TMPDIR to one with room", e);
    }
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(path.toFile());
  }
}
