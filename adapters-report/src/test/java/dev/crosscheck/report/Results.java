package dev.crosscheck.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.report.Destination;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.ColumnFinding;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Coverage;
import dev.crosscheck.domain.result.DamagePattern;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Gap;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.domain.result.SchemaDifference;
import dev.crosscheck.domain.result.SideSummary;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Results and settings for the reporters' tests. */
public final class Results {
  public static final Instant START = Instant.parse("2024-03-01T02:00:00Z");

  /** The keys and values that {@link #damaged} holds. */
  public static final List<String> PRIVATE =
      List.of("5521", "77100412", "77108523", "1207", "SPRING24");

  public static final Destination NOWHERE =
      destination(new ReportSettings.Database(null, null, null));

  private Results() {}

  public static CheckResult damaged() {
    Findings findings =
        new Findings(
            new SideSummary(
                "mysql shop.orders",
                499_999_963,
                null,
                null,
                8,
                Duration.ofMillis(700),
                Duration.ZERO),
            new SideSummary(
                "iceberg lake.shop.orders",
                499_991_888,
                "8812734409",
                START.plusSeconds(2420),
                0,
                Duration.ZERO,
                Duration.ZERO),
            new Coverage(
                List.of("id"),
                23,
                List.of("memo"),
                null,
                null,
                Duration.ofMinutes(5),
                Duration.ofMinutes(2),
                49_464),
            new Counts(499_950_536, 41_203, 8_112, 37, 0, 112),
            List.of(
                new ColumnFinding(
                    "paid_at",
                    41_190,
                    DamagePattern.CONSTANT_OFFSET,
                    "target is 9 h later: a time zone"),
                new ColumnFinding("coupon", 13, DamagePattern.NULL_IN_TARGET, null)),
            new SchemaDifference(List.of(), List.of("_op")),
            List.of(
                new Sample(
                    Map.of("id", "5521"),
                    Kind.DIFFERENT,
                    List.of("coupon"),
                    List.of(new Sample.Cell("coupon", "SPRING24", null))),
                new Sample(Map.of("id", "77100412"), Kind.MISSING_IN_TARGET, List.of(), List.of()),
                new Sample(Map.of("id", "1207"), Kind.EXTRA_IN_TARGET, List.of(), List.of())),
            List.of(new Gap("id", 77_100_412, 77_108_523)),
            List.of("Replica lag was not watched"),
            null);
    return new CheckResult(
        "orders",
        "night-1",
        "0.1.0",
        START,
        START.plusSeconds(2460),
        "mysql shop.orders",
        "iceberg lake.shop.orders",
        "fullscan",
        findings,
        null,
        "{\"compare\":{\"tolerances\":{\"total\":{\"absolute\":0.010}}}}",
        "crosscheck run jobs/orders.json --keys out/orders/differences");
  }

  /** A table of 1,000 keys. */
  public static CheckResult withWrongKeys(String name, long wrong) {
    return counted(name, new Counts(1000 - wrong, wrong, 0, 0, 0, 0), null);
  }

  public static CheckResult counted(String name, Counts counts, String inconclusive) {
    SideSummary side =
        new SideSummary(
            "mysql shop." + name, counts.total(), null, null, 0, Duration.ZERO, Duration.ZERO);
    Coverage coverage =
        new Coverage(List.of("id"), 3, List.of(), null, null, Duration.ZERO, Duration.ZERO, 0);
    return of(
        name,
        new Findings(
            side,
            side,
            coverage,
            counts,
            List.of(),
            new SchemaDifference(List.of(), List.of()),
            List.of(),
            List.of(),
            List.of(),
            inconclusive));
  }

  /** A result with the same text in every place that holds a user's. */
  public static CheckResult fullOf(String text) {
    SideSummary side =
        new SideSummary(text, 2, text, START, 1, Duration.ofNanos(1), Duration.ofDays(2));
    Findings findings =
        new Findings(
            side,
            side,
            new Coverage(List.of(text), 1, List.of(text), 7L, 5L, Duration.ZERO, Duration.ZERO, 0),
            new Counts(0, 1, 1, 0, 0, 0),
            List.of(new ColumnFinding(text, 1, null, text)),
            new SchemaDifference(List.of(text), List.of(text)),
            List.of(
                new Sample(
                    Map.of(text, text),
                    Kind.DIFFERENT,
                    List.of(text),
                    List.of(new Sample.Cell(text, text, text + "!")))),
            List.of(new Gap(text, Long.MAX_VALUE, Long.MAX_VALUE)),
            List.of(text),
            null);
    return new CheckResult(
        text, text, "0.1.0", START, START, text, text, "keybased", findings, null, "{}", text);
  }

  public static CheckResult failed(String name, String error) {
    return new CheckResult(
        name,
        "night-1",
        "0.1.0",
        START,
        START.plusSeconds(1),
        null,
        null,
        null,
        null,
        error,
        "{}",
        null);
  }

  public static CheckResult inRun(CheckResult result, String runId, Instant start) {
    return new CheckResult(
        result.name(),
        runId,
        result.toolVersion(),
        start,
        start.plusSeconds(9),
        result.sourceTable(),
        result.targetTable(),
        result.scanType(),
        result.findings(),
        result.error(),
        result.jobJson(),
        result.recheckCommand());
  }

  public static Destination destination(ReportSettings.Database database) {
    return new Destination(
        new ReportSettings(
            List.of("database"),
            database,
            new ReportSettings.Webhook(null, ReportSettings.On.FAILURE)),
        null);
  }

  public static String printed(Consumer<PrintStream> printing) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    printing.accept(new PrintStream(bytes, false, UTF_8));
    return bytes.toString(UTF_8);
  }

  private static CheckResult of(String name, Findings findings) {
    return new CheckResult(
        name,
        "night-1",
        "0.1.0",
        START,
        START.plusSeconds(9),
        findings.source().table(),
        findings.target().table(),
        "fullscan",
        findings,
        null,
        "{}",
        null);
  }
}
