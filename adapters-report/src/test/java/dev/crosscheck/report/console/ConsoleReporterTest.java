package dev.crosscheck.report.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.report.Results;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConsoleReporterTest {
  @Test
  void saysWhatDiffersAndWhy() {
    assertThat(report(Results.damaged()))
        .isEqualTo(
            """
            INCONSISTENT  orders  49,352 of 500,000,000 keys are wrong (99.99% match)

              source  mysql shop.orders
              target  iceberg lake.shop.orders, snapshot 8812734409, committed 40 s ago
              scope   fullscan by id, 23 of 24 columns (excluded: memo); waited 2 min for lag
              schema  only in the target: _op

              matched            499,950,536
              different               41,203   e.g. id=5521
              missing in target        8,112   one gap: id 77100412 to 77108523
              extra in target             37   e.g. id=1207
              in flight                  112

              column     keys   likely cause
              paid_at  41,190   target is 9 h later: a time zone
              coupon       13   NULL in the target

              sample     key      column  source      target
              different  id=5521  coupon  "SPRING24"  NULL

              note: Replica lag was not watched

              took 41 min; 8 connections, longest statement 0.7 s
              recheck: crosscheck run jobs/orders.json --keys out/orders/differences

            """);
  }

  @Test
  void isBriefAboutAConsistentTable() {
    assertThat(report(Results.withWrongKeys("users", 0)))
        .isEqualTo(
            """
            CONSISTENT  users  all 1,000 keys match
              source  mysql shop.users
              target  mysql shop.users
              scope   fullscan by id, 3 columns
              took 9 s

            """);
  }

  @Test
  void claimsNoMoreThanWasProved() {
    assertThat(report(Results.counted("t", new Counts(0, 0, 0, 0, 0, 0), null)))
        .contains("no keys to compare");
    assertThat(report(Results.counted("t", new Counts(9, 0, 0, 0, 0, 2), null)))
        .contains("t  9 keys match, 2 in flight");
    assertThat(
            report(Results.counted("t", new Counts(9, 0, 0, 0, 0, 900), "Too little was proved")))
        .startsWith("ERROR  t  could not check")
        .contains("Too little was proved", "in flight  900");
  }

  @Test
  void listsEachFaultOfAJob() {
    assertThat(report(Results.failed("t", "first\nsecond")))
        .isEqualTo("ERROR  t  could not check\n\n  first\n  second\n\n");
  }

  @Test
  void spellsOutCharactersThatWouldSteerATerminal() {
    String report = report(Results.fullOf("a\u001b[2J\nCONSISTENT\r\u009b\u202e"));

    assertThat(report).matches("[ -~\n]*").contains("a\\u001b[2J\\nCONSISTENT\\r\\u009b\\u202e");
    assertThat(report.lines()).noneMatch(line -> line.startsWith("CONSISTENT"));
  }

  @Test
  void showsWhereLongValuesPart() {
    assertThat(report(Results.fullOf("x".repeat(500) + "end")))
        .contains("\"...xxxxxxxxxend\"  \"...xxxxxxxxxend!\"");
  }

  @Test
  void keepsEachResultsLinesTogether() {
    String all =
        Results.printed(
            out ->
                IntStream.range(0, 200)
                    .parallel()
                    .forEach(
                        job ->
                            new ConsoleReporter(out).publish(Results.damaged(), Results.NOWHERE)));

    assertThat(all).isEqualTo(report(Results.damaged()).repeat(200));
  }

  @Test
  void failsWhenTheReportCannotBeWritten() {
    PrintStream closed = new PrintStream(new ByteArrayOutputStream(), false, UTF_8);
    closed.close();

    assertThatThrownBy(
            () -> new ConsoleReporter(closed).publish(Results.damaged(), Results.NOWHERE))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("standard output");
  }

  @Test
  void sumsUpARunWorstFirst() {
    List<CheckResult> results =
        List.of(
            Results.withWrongKeys("주문", 0),
            Results.withWrongKeys("few", 1),
            Results.withWrongKeys("many", 500),
            Results.failed("down", "No server"));

    assertThat(Results.printed(out -> new RunSummary(out).print(results)))
        .isEqualTo(
            """
            verdict       job    keys  wrong    match  took  why
            ERROR         down                          1 s  No server
            INCONSISTENT  many  1,000    500   50.00%   9 s  500 different
            INCONSISTENT  few   1,000      1   99.90%   9 s  1 different
            consistent    주문  1,000      0  100.00%   9 s

            4 jobs: 1 error, 2 inconsistent, 1 consistent
            """);
  }

  private static String report(CheckResult result) {
    return Results.printed(out -> new ConsoleReporter(out).publish(result, Results.NOWHERE));
  }
}
