package dev.crosscheck.domain.job;

import java.time.ZoneId;
import java.util.List;

/**
 * One entry of a side's {@code translators}.
 *
 * @param columns empty for the bare names {@code json} and {@code zeroDate}, which apply to every
 *     JSON or date column
 */
public record TranslatorSetting(List<String> columns, Step step) {
  public TranslatorSetting {
    columns = List.copyOf(columns);
  }

  /** What is done to each of the columns. */
  public sealed interface Step {}

  public record Json() implements Step {}

  public record Hash(String algorithm, Secret salt) implements Step {}

  public record Mask(int keepFirst, int keepLast, String with) implements Step {}

  public record Trim() implements Step {}

  public record Lowercase() implements Step {}

  public record Timezone(ZoneId zone) implements Step {}

  public record TruncateTime(Unit unit) implements Step {
    /** The smallest unit that is kept. */
    public enum Unit {
      SECONDS,
      MILLIS
    }
  }

  public record ZeroDate(As as) implements Step {
    /** What a zero date becomes. */
    public enum As {
      NULL,
      EPOCH
    }
  }

  public record Sql(String expression) implements Step {}
}
