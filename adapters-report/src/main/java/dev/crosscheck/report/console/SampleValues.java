package dev.crosscheck.report.console;

import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.report.text.MismatchText;
import dev.crosscheck.report.text.TextTable;
import dev.crosscheck.report.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The table of sampled values that {@code showValues} adds to the console report. */
final class SampleValues {
  private static final int MOST_SAMPLES_OF_A_KIND = 10;
  private static final int MOST_CHARACTERS = 48;

  private SampleValues() {}

  static List<String> lines(List<Sample> samples, String indent) {
    List<Sample> withValues =
        samples.stream().filter(sample -> !sample.values().isEmpty()).toList();
    if (withValues.isEmpty()) {
      return List.of();
    }
    TextTable table = new TextTable("<<<<<").row("sample", "key", "column", "source", "target");
    Map<Kind, Integer> seen = new EnumMap<>(Kind.class);
    int leftOut = 0;
    for (Sample sample : withValues) {
      if (seen.merge(sample.kind(), 1, Integer::sum) <= MOST_SAMPLES_OF_A_KIND) {
        addRows(table, sample);
      } else {
        leftOut++;
      }
    }
    List<String> lines = new ArrayList<>(table.lines(indent));
    if (leftOut > 0) {
      lines.add(indent + "and " + Words.count(leftOut, "more sample") + " in the JSON result");
    }
    return lines;
  }

  private static void addRows(TextTable table, Sample sample) {
    String kind = MismatchText.kind(sample.kind());
    String key = Words.shorten(MismatchText.key(sample), MOST_CHARACTERS);
    for (Sample.Cell cell : sample.values()) {
      table.row(
          kind,
          key,
          cell.column(),
          MismatchText.sourceValue(sample, cell, MOST_CHARACTERS),
          MismatchText.targetValue(sample, cell, MOST_CHARACTERS));
      kind = "";
      key = "";
    }
  }
}
