package dev.crosscheck.benchmark;

import dev.crosscheck.benchmark.Case.Yardstick;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A case's figures as a row of a Markdown table. A side that did not run shows a dash. */
record ResultRow(Case subject, @Nullable Measurement crosscheck, @Nullable Measurement yardstick) {
  static final String HEADER =
      """
      | case | rows | seconds | ratio | peak MiB | CPU seconds | server CPU seconds |
      |---|--:|--:|--:|--:|--:|--:|""";

  String markdown() {
    long rows =
        subject.work().data().tables().stream().mapToLong(table -> table.range().size()).sum();
    return String.format(
        Locale.ROOT,
        "| %s | %,d | %s | %s | %s | %s | %s |",
        subject.name(),
        rows,
        both("%.1f", Measurement::seconds),
        ratio(),
        both("%,.0f", measurement -> (double) measurement.peakMebibytes()),
        both("%.1f", Measurement::cpuSeconds),
        both("%.1f", Measurement::serverCpuSeconds));
  }

  private String ratio() {
    if (crosscheck == null || yardstick == null) {
      return "-";
    }
    return subject.yardstick() == Yardstick.BASELINE
        ? String.format(
            Locale.ROOT, "%.2f times as fast", yardstick.seconds() / crosscheck.seconds())
        : String.format(
            Locale.ROOT,
            "%.2f times the reference's time",
            crosscheck.seconds() / yardstick.seconds());
  }

  private String both(String format, ToDoubleFunction<Measurement> figure) {
    String ours = figure(crosscheck, format, figure);
    return subject.yardstick() == Yardstick.BASELINE
        ? ours + " / " + figure(yardstick, format, figure)
        : ours;
  }

  private static String figure(
      @Nullable Measurement side, String format, ToDoubleFunction<Measurement> figure) {
    return side == null ? "-" : String.format(Locale.ROOT, format, figure.applyAsDouble(side));
  }
}
