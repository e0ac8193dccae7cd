package dev.crosscheck.application.report;

import java.util.Optional;

/** Small files at a path or a Hadoop URI. Fails with a {@link CheckException} that names it. */
public interface FileStore {
  /** Replaces the file whole, so that no reader sees a part, and makes its folders. */
  void write(String path, String content);

  /** The file's text; empty if there is no such file. */
  Optional<String> read(String path);

  /** Does nothing if there is no such file. */
  void delete(String path);
}
