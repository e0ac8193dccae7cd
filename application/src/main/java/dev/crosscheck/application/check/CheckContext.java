package dev.crosscheck.application.check;

import dev.crosscheck.application.engine.Progress;
import org.jspecify.annotations.Nullable;

/**
 * What a run gives each check.
 *
 * @param differencesFolder where to write every mismatched key; null if the job does not ask
 */
public record CheckContext(Progress progress, Waiting waiting, @Nullable String differencesFolder) {
  public static final CheckContext DEFAULTS =
      new CheckContext(Progress.SILENT, Waiting.REAL_TIME, null);
}
