package dev.crosscheck.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A case's figures as a row of a Markdown table. What did not run shows a dash.
 *
 * @param crosscheck by interface; memory and processor time are shown for the first
 */
record ResultRow(
    Case subject,
    List<Via> interfaces,
    Map<Via, Measurement> crosscheck,
    @Nullable Measurement yardstick) {
  static String header(List<Via> interfaces) {
    String times =
        interfaces.stream().map(via -> via.label() + " | ").collect(Collectors.joining());
    return "| case | rows | baseline | "
        + times
        + "peak MiB | CPU s | server CPU s |\n|---|"
        + "--:|".repeat(interfaces.size() + 5);
  }

  String markdown() {
    long rows =
        subject.work().data().tables().stream().mapToLong(table -> table.range().size()).sum();
    List<String> cells = new ArrayList<>(List.of("`" + subject.name() + "`", format("%,d", rows)));
    cells.add(hasBaseline() ? figure(yardstick, "%.1f s", Measurement::seconds) : "-");
    interfaces.forEach(via -> cells.add(time(crosscheck.get(via))));
    cells.add(both("%,.0f", measurement -> (double) measurement.peakMebibytes()));
    cells.add(both("%.1f", Measurement::cpuSeconds));
    cells.add(both("%.1f", Measurement::serverCpuSeconds));
    return "| " + String.join(" | ", cells) + " |";
  }

  private boolean hasBaseline() {
    return subject.yardstick() == Case.Yardstick.BASELINE;
  }

  private String time(@Nullable Measurement ours) {
    String seconds = figure(ours, "%.1f s", Measurement::seconds);
    if (ours == null || yardstick == null) {
      return seconds;
    }
    return hasBaseline()
        ? seconds + format(", %.1f×", yardstick.seconds() / ours.seconds())
        : seconds + format(" (%.1f)", ours.seconds() / yardstick.seconds());
  }

  private String both(String format, ToDoubleFunction<Measurement> figure) {
    String ours = figure(crosscheck.get(interfaces.get(0)), format, figure);
    return hasBaseline() ? ours + " / " + figure(yardstick, format, figure) : ours;
  }

  private static String figure(
      @Nullable Measurement side, String format, ToDoubleFunction<Measurement> figure) {
    return side == null ? "-" : format(format, figure.applyAsDouble(side));
  }

  private static String format(String format, Number number) {
    return String.format(Locale.ROOT, format, number);
  }
}
