package dev.crosscheck.report;

import dev.crosscheck.application.report.FileStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Files that live in a map. */
public final class MemoryFiles implements FileStore {
  private final Map<String, String> files = new HashMap<>();

  @Override
  public void write(String path, String content) {
    files.put(path, content);
  }

  @Override
  public Optional<String> read(String path) {
    return Optional.ofNullable(files.get(path));
  }

  @Override
  public void delete(String path) {
    files.remove(path);
  }
}
