package dev.crosscheck.report.text;

import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Coverage;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.SideSummary;
import dev.crosscheck.domain.result.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The sentences about one result that the console and the page share. */
public final class ResultText {
  private ResultText() {}

  /** One line that says how the check came out; it names no key. */
  public static String headline(CheckResult result) {
    Findings findings = result.findings();
    if (findings == null || result.verdict() == Verdict.ERROR) {
      return "could not check";
    }
    Counts counts = findings.counts();
    String unit = unit(findings);
    List<String> parts = new ArrayList<>();
    if (counts.mismatches() > 0) {
      parts.add(
          Words.number(counts.mismatches())
              + " of "
              + Words.count(counts.total(), unit)
              + (counts.mismatches() == 1 ? " is" : " are")
              + " wrong ("
              + counts.accuracy()
              + "% match)");
    }
    int lacking = findings.schema().missingInTarget().size();
    if (lacking > 0) {
      parts.add("the target lacks " + Words.count(lacking, "column"));
    }
    return parts.isEmpty() ? agreement(counts, unit) : String.join("; ", parts);
  }

  private static String agreement(Counts counts, String unit) {
    if (counts.total() == 0) {
      return "no " + unit + "s to compare on either side";
    }
    String matched =
        Words.count(counts.matched(), unit) + (counts.matched() == 1 ? " matches" : " match");
    if (counts.inFlight() > 0) {
      return matched + ", " + Words.number(counts.inFlight()) + " in flight";
    }
    return counts.matched() == 1 ? matched : "all " + matched;
  }

  /** What the counts count. */
  public static String unit(Findings findings) {
    return findings.coverage().key().isEmpty() ? "row" : "key";
  }

  /** Why there is no verdict; empty where there is one. */
  public static String error(CheckResult result) {
    if (result.error() != null) {
      return result.error();
    }
    Findings findings = result.findings();
    if (findings == null) {
      return "The check did not finish; run it again";
    }
    return findings.verdict() == Verdict.ERROR ? String.valueOf(findings.inconclusive()) : "";
  }

  /** The tables and what was covered of them, by label, in reading order. */
  public static Map<String, String> facts(CheckResult result) {
    Map<String, String> facts = new LinkedHashMap<>();
    Findings findings = result.findings();
    if (findings == null) {
      Optional.ofNullable(result.sourceTable()).ifPresent(table -> facts.put("source", table));
      Optional.ofNullable(result.targetTable()).ifPresent(table -> facts.put("target", table));
      return facts;
    }
    facts.put("source", side(findings.source(), result.finishedAt()));
    facts.put("target", side(findings.target(), result.finishedAt()));
    facts.put("scope", scope(Objects.requireNonNullElse(result.scanType(), "checked"), findings));
    Coverage coverage = findings.coverage();
    if (coverage.keysListed() != null) {
      long onNeither = Objects.requireNonNullElse(coverage.keysOnNeitherSide(), 0L);
      facts.put(
          "keys",
          Words.number(coverage.keysListed())
              + " listed, "
              + Words.number(onNeither)
              + " on neither side");
    }
    List<String> schema = new ArrayList<>();
    if (!findings.schema().missingInTarget().isEmpty()) {
      schema.add("missing in the target: " + Words.some(findings.schema().missingInTarget(), 20));
    }
    if (!findings.schema().extraInTarget().isEmpty()) {
      schema.add("only in the target: " + Words.some(findings.schema().extraInTarget(), 8));
    }
    if (!schema.isEmpty()) {
      facts.put("schema", String.join("; ", schema));
    }
    return facts;
  }

  private static String side(SideSummary side, Instant now) {
    StringBuilder text = new StringBuilder(side.table());
    if (side.snapshotId() != null) {
      text.append(", snapshot ").append(side.snapshotId());
    }
    if (side.lastCommit() != null) {
      text.append(", committed ")
          .append(Words.duration(Duration.between(side.lastCommit(), now)))
          .append(" ago");
    }
    return text.toString();
  }

  private static String scope(String scanType, Findings findings) {
    Coverage coverage = findings.coverage();
    int columns =
        coverage.comparedColumns()
            + coverage.excludedColumns().size()
            + findings.schema().missingInTarget().size();
    StringBuilder text = new StringBuilder(scanType);
    text.append(
        coverage.key().isEmpty() ? " of whole rows" : " by " + String.join(" + ", coverage.key()));
    text.append(", ");
    if (coverage.comparedColumns() < columns) {
      text.append(Words.number(coverage.comparedColumns())).append(" of ");
    }
    text.append(Words.count(columns, "column"));
    if (!coverage.excludedColumns().isEmpty()) {
      text.append(" (excluded: ").append(Words.some(coverage.excludedColumns(), 8)).append(')');
    }
    if (!coverage.waited().isZero()) {
      text.append("; waited ").append(Words.duration(coverage.waited())).append(" for lag");
    }
    return text.toString();
  }

  /** The time taken, and the load on the servers. */
  public static String cost(CheckResult result) {
    String took =
        "took " + Words.duration(Duration.between(result.startedAt(), result.finishedAt()));
    if (result.findings() == null) {
      return took;
    }
    SideSummary source = result.findings().source();
    SideSummary target = result.findings().target();
    if (source.connections() + target.connections() == 0) {
      return took;
    }
    String connections =
        source.connections() > 0 && target.connections() > 0
            ? source.connections() + " + " + target.connections() + " connections"
            : Words.count(source.connections() + target.connections(), "connection");
    Duration longest =
        Collections.max(List.of(source.longestStatement(), target.longestStatement()));
    Duration paused = source.paused().plus(target.paused());
    return took
        + "; "
        + connections
        + ", longest statement "
        + Words.duration(longest)
        + (paused.isZero() ? "" : ", throttled for " + Words.duration(paused));
  }
}
