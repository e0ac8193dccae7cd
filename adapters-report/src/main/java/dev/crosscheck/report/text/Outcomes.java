package dev.crosscheck.report.text;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.DamagePattern;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Strips results of their keys and values, for wherever those must not go. */
public final class Outcomes {
  /** The one way in which an error quotes a listed key: after these characters. */
  private static final String BEFORE_KEY = ": key ";

  private static final int MOST_NAMES = 3;

  private Outcomes() {}

  public static Outcome of(CheckResult result) {
    return new Outcome(
        result.name(),
        result.runId(),
        result.toolVersion(),
        result.startedAt(),
        result.finishedAt(),
        result.sourceTable(),
        result.targetTable(),
        result.scanType(),
        result.verdict(),
        result.findings() == null ? null : result.findings().counts(),
        cause(result));
  }

  /** Such as {@code 1 error, 2 inconsistent, 297 consistent}. */
  public static String tally(Collection<Outcome> outcomes) {
    List<String> parts = new ArrayList<>();
    for (Verdict verdict : List.of(Verdict.ERROR, Verdict.INCONSISTENT, Verdict.CONSISTENT)) {
      long count = outcomes.stream().filter(outcome -> outcome.verdict() == verdict).count();
      if (count > 0) {
        parts.add(
            verdict == Verdict.ERROR
                ? Words.count(count, "error")
                : Words.number(count) + " " + verdict.label());
      }
    }
    return String.join(", ", parts);
  }

  /** Capitals for the verdicts that need attention. */
  public static String verdict(Outcome outcome) {
    String label = outcome.verdict().label();
    return outcome.verdict() == Verdict.CONSISTENT ? label : label.toUpperCase(Locale.ROOT);
  }

  /** Such as {@code 99.99%}; empty for an error, which proves no share. */
  public static String accuracy(Outcome outcome) {
    Counts counts = outcome.counts();
    return counts == null || outcome.verdict() == Verdict.ERROR ? "" : counts.accuracy() + "%";
  }

  /** The cause on one line of at most so many characters. */
  public static String shortCause(Outcome outcome, int most) {
    return Words.shorten(String.join("; ", outcome.cause().lines().toList()), most);
  }

  private static String cause(CheckResult result) {
    Findings findings = result.findings();
    if (findings == null || result.verdict() == Verdict.ERROR) {
      String error = ResultText.error(result);
      int key = error.indexOf(BEFORE_KEY);
      return key < 0 ? error : error.substring(0, key) + ": a listed key cannot be used";
    }
    List<String> parts = new ArrayList<>();
    if (!findings.schema().missingInTarget().isEmpty()) {
      parts.add("the target lacks " + Words.some(findings.schema().missingInTarget(), MOST_NAMES));
    }
    for (Kind kind : Kind.values()) {
      if (kind.isMismatch() && findings.counts().of(kind) > 0) {
        parts.add(
            Words.number(findings.counts().of(kind))
                + " "
                + MismatchText.kind(kind)
                + (kind == Kind.DIFFERENT ? columns(findings.columns()) : ""));
      }
    }
    return String.join("; ", parts);
  }

  private static String columns(List<ColumnFinding> columns) {
    List<String> names = new ArrayList<>();
    for (ColumnFinding column : columns.subList(0, Math.min(MOST_NAMES, columns.size()))) {
      DamagePattern pattern = column.pattern();
      names.add(
          column.name() + (pattern == null ? "" : " (" + MismatchText.pattern(pattern) + ")"));
    }
    // No number, since a run's summary is given only the first few columns.
    String rest = columns.size() > names.size() ? " and more" : "";
    return names.isEmpty() ? "" : " in " + String.join(", ", names) + rest;
  }
}
