package dev.crosscheck.report.console;

import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.MismatchText;
import dev.crosscheck.report.text.Output;
import dev.crosscheck.report.text.ResultText;
import dev.crosscheck.report.text.TextTable;
import dev.crosscheck.report.text.Words;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints each result for people: the verdict, the tables, the counts, then the columns. */
public final class ConsoleReporter implements Reporter {
  private static final String INDENT = "  ";
  private static final int MOST_COLUMNS = 25;

  private final Output output;

  public ConsoleReporter(PrintStream out) {
    this.output = new Output(out);
  }

  @Override
  public void publish(CheckResult result, Destination destination) {
    List<String> lines = new ArrayList<>();
    for (List<String> section : sections(result)) {
      lines.addAll(section);
      if (!section.isEmpty() && result.verdict() != Verdict.CONSISTENT) {
        lines.add("");
      }
    }
    if (result.verdict() == Verdict.CONSISTENT) {
      lines.add("");
    }
    output.print(lines);
  }

  private static List<List<String>> sections(CheckResult result) {
    List<List<String>> sections = new ArrayList<>();
    String verdict = result.verdict().label().toUpperCase(Locale.ROOT);
    sections.add(List.of(verdict + "  " + result.name() + "  " + ResultText.headline(result)));
    sections.add(ResultText.error(result).lines().map(line -> INDENT + line).toList());
    TextTable facts = new TextTable("<<");
    ResultText.facts(result).forEach(facts::row);
    sections.add(facts.lines(INDENT));
    Findings findings = result.findings();
    if (findings == null) {
      return sections;
    }
    if (result.verdict() != Verdict.CONSISTENT) {
      sections.add(counts(findings));
      sections.add(columns(findings));
      sections.add(SampleValues.lines(findings.samples(), INDENT));
    }
    sections.add(findings.notes().stream().map(note -> INDENT + "note: " + note).toList());
    List<String> footer = new ArrayList<>(List.of(INDENT + ResultText.cost(result)));
    if (result.recheckCommand() != null && findings.counts().mismatches() > 0) {
      footer.add(INDENT + "recheck: " + result.recheckCommand());
    }
    sections.add(footer);
    return sections;
  }

  private static List<String> counts(Findings findings) {
    TextTable table = new TextTable("<><");
    for (Kind kind : Kind.values()) {
      long count = findings.counts().of(kind);
      if (count > 0 || kind == Kind.MATCHED) {
        table.row(
            MismatchText.kind(kind),
            Words.number(count),
            " " + MismatchText.example(findings, kind));
      }
    }
    return table.lines(INDENT);
  }

  private static List<String> columns(Findings findings) {
    List<ColumnFinding> columns = findings.columns();
    if (columns.isEmpty()) {
      return List.of();
    }
    boolean explained =
        columns.stream().anyMatch(column -> !MismatchText.likelyCause(column).isEmpty());
    TextTable table = new TextTable("<><").row("column", "keys", explained ? " likely cause" : "");
    for (ColumnFinding column : columns.subList(0, Math.min(MOST_COLUMNS, columns.size()))) {
      table.row(
          column.name(), Words.number(column.different()), " " + MismatchText.likelyCause(column));
    }
    List<String> lines = new ArrayList<>(table.lines(INDENT));
    if (columns.size() > MOST_COLUMNS) {
      lines.add(INDENT + "and " + Words.count(columns.size() - MOST_COLUMNS, "more column"));
    }
    return lines;
  }
}
