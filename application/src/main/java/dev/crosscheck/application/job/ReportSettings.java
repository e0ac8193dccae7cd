package dev.crosscheck.application.job;

import dev.crosscheck.domain.job.Secret;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's result goes, with the environment's defaults filled in.
 *
 * @param types names of reporters, such as {@code console}
 */
public record ReportSettings(List<String> types, Database database, Webhook webhook) {
  public ReportSettings {
    types = List.copyOf(types);
  }

  /** The history database; without a URL, the embedded one. */
  public record Database(
      @Nullable Secret url, @Nullable String username, @Nullable Secret password) {}

  public record Webhook(@Nullable Secret url, On on) {}

  /** Which results a webhook is told of. */
  public enum On {
    FAILURE,
    CHANGE,
    ALWAYS
  }
}
