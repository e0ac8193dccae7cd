package dev.crosscheck.bootstrap.settings;

import static java.util.Objects.requireNonNullElse;

import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.domain.error.CheckException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The heap that jobs ask for with {@code spark.driver.memory}. */
public final class DriverMemory {
  static final String SETTING = "spark.driver.memory";

  private static final long USUAL_MIB = 2048;
  private static final long LEAST_MIB = 32;
  private static final Pattern SIZE = Pattern.compile("(\\d{1,9})\\s*(?:([kmgt])b?)?");

  private DriverMemory() {}

  /** A job without the setting asks for 2g. One with a faulty size gets its error when it runs. */
  public static long largestMib(List<JobFile> jobs) {
    return jobs.stream()
        .mapToLong(job -> mib(job.sparkConfig().getOrDefault(SETTING, "")).orElse(USUAL_MIB))
        .max()
        .orElse(USUAL_MIB);
  }

  static void check(String size) {
    if (mib(size).isEmpty()) {
      throw new CheckException(
          "'"
              + size
              + "' is not a size of at least "
              + LEAST_MIB
              + "m; give a whole one such as 512m or 4g");
    }
  }

  /** As in Spark, a bare number is in MiB. */
  private static Optional<Long> mib(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return Optional.empty();
    }
    int shift = 10 * "kmgt".indexOf(requireNonNullElse(size.group(2), "m"));
    return Optional.of((Long.parseLong(size.group(1)) << shift) >> 10)
        .filter(mib -> mib >= LEAST_MIB);
  }
}
