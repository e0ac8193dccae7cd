package dev.crosscheck.application.report;

import dev.crosscheck.domain.result.CheckResult;
import java.util.Optional;

/** Keeps each job's {@code result.json} in its output folder. */
public interface ResultStore {
  void save(CheckResult result, String folder);

  Optional<CheckResult> load(String folder);
}
