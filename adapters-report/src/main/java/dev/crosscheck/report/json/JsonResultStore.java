package dev.crosscheck.report.json;

import dev.crosscheck.application.report.FileStore;
import dev.crosscheck.application.report.ResultStore;
import dev.crosscheck.domain.result.CheckResult;
import java.util.Optional;

/** Keeps each job's result as {@code result.json}. */
public final class JsonResultStore implements ResultStore {
  private final FileStore files;

  public JsonResultStore(FileStore files) {
    this.files = files;
  }

  @Override
  public void save(CheckResult result, String folder) {
    files.write(pathIn(folder), ResultWriter.indented(result) + "\n");
  }

  @Override
  public Optional<CheckResult> load(String folder) {
    String path = pathIn(folder);
    return files.read(path).map(text -> new ResultReader(path).read(text));
  }

  private static String pathIn(String folder) {
    return folder + "/result.json";
  }
}
