package dev.crosscheck.report.html;

import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.report.page.Page;
import dev.crosscheck.report.text.MismatchText;
import dev.crosscheck.report.text.ResultText;
import dev.crosscheck.report.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the page of one result shows, as text for its template. */
record ResultPage(
    String name,
    String verdict,
    String headline,
    String error,
    List<Fact> facts,
    List<Count> counts,
    List<DamagedColumn> columns,
    List<String> notes,
    List<SampleRow> samples,
    String samplesCaption,
    String recheck,
    String footer) {

  private static final Page PAGE = new Page("result.mustache");
  private static final int MOST_SAMPLES = 2000;
  private static final int MOST_CHARACTERS = 2000;

  record Fact(String label, String text) {}

  record Count(String label, String number, String style, String example) {}

  record DamagedColumn(String name, String keys, long percent, String cause) {}

  record SampleRow(String kind, String key, String differing, List<Cell> cells) {}

  record Cell(String column, String source, String target) {}

  static String render(CheckResult result) {
    List<Fact> facts = new ArrayList<>();
    ResultText.facts(result)
        .forEach((label, text) -> facts.add(new Fact(label, Words.printable(text))));
    facts.add(
        new Fact("run", Words.minute(result.startedAt()) + " UTC, " + ResultText.cost(result)));
    Optional<Findings> findings = Optional.ofNullable(result.findings());
    List<SampleRow> samples =
        findings.stream()
            .flatMap(found -> found.samples().stream())
            .limit(MOST_SAMPLES)
            .map(ResultPage::sample)
            .toList();
    long mismatches = findings.map(found -> found.counts().mismatches()).orElse(0L);
    return PAGE.render(
        new ResultPage(
            Words.printable(result.name()),
            result.verdict().label(),
            ResultText.headline(result),
            ResultText.error(result)
                .lines()
                .map(Words::printable)
                .collect(Collectors.joining("\n")),
            facts,
            findings.map(ResultPage::counts).orElse(List.of()),
            findings.map(ResultPage::columns).orElse(List.of()),
            findings.map(Findings::notes).orElse(List.of()),
            samples,
            Words.number(samples.size()) + " of " + Words.number(mismatches),
            mismatches == 0 ? "" : Objects.requireNonNullElse(result.recheckCommand(), ""),
            "Crosscheck " + result.toolVersion() + ", run " + Words.printable(result.runId())));
  }

  private static List<Count> counts(Findings findings) {
    List<Count> counts = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      long count = findings.counts().of(kind);
      String style = count == 0 ? "zero" : kind.isMismatch() ? "wrong" : "fine";
      counts.add(
          new Count(
              MismatchText.kind(kind),
              Words.number(count),
              style,
              Words.printable(MismatchText.example(findings, kind))));
    }
    return counts;
  }

  private static List<DamagedColumn> columns(Findings findings) {
    long most = findings.columns().stream().mapToLong(ColumnFinding::different).max().orElse(1);
    return findings.columns().stream()
        .map(
            column ->
                new DamagedColumn(
                    Words.printable(column.name()),
                    Words.number(column.different()),
                    Math.max(2, 100 * column.different() / Math.max(1, most)),
                    Words.printable(MismatchText.likelyCause(column))))
        .toList();
  }

  private static SampleRow sample(Sample sample) {
    List<Cell> cells =
        sample.values().stream()
            .map(
                cell ->
                    new Cell(
                        Words.printable(cell.column()),
                        Words.printable(MismatchText.sourceValue(sample, cell, MOST_CHARACTERS)),
                        Words.printable(MismatchText.targetValue(sample, cell, MOST_CHARACTERS))))
            .toList();
    return new SampleRow(
        MismatchText.kind(sample.kind()),
        Words.printable(Words.shorten(MismatchText.key(sample), MOST_CHARACTERS)),
        Words.printable(String.join(", ", sample.columns())),
        cells);
  }
}
