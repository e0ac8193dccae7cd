package dev.crosscheck.report.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.report.Results;
import dev.crosscheck.report.text.Outcomes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryTableTest {
  private static final Instant NOW = Instant.parse("2024-03-01T08:00:00Z");

  @Test
  void putsFailingJobsFirstAndOverdueOnesNext() {
    List<Outcome> outcomes = new ArrayList<>();
    outcomes.addAll(past("a_healthy", "X...", 24, 6));
    outcomes.addAll(past("b_stopped", "....", 24, 78));
    outcomes.addAll(past("c_broken", ".X.EX", 24, 6));
    outcomes.addAll(past("d_always", "EE", 24, 6));

    assertThat(Results.printed(out -> new HistoryTable(out).printJobs(outcomes, NOW)))
        .isEqualTo(
            """
            status        job        last 14 days    checked (UTC)     wrong    match  since                  why
            ERROR         d_always   ------------EE  2024-03-01 02:00                  2024-02-29 or earlier  down
            INCONSISTENT  c_broken   ---------.X.EX  2024-03-01 02:00      5   99.50%  2024-02-29             5 different
            OVERDUE       b_stopped  -------....---  2024-02-27 02:00      0  100.00%  2024-02-28             no result for 3 days, expected every 24 h
            consistent    a_healthy  ----------X...  2024-03-01 02:00      0  100.00%

            Each day's worst result:  . consistent   X inconsistent   E error   - none
            """);
  }

  @Test
  void overdueFollowsEachJobsOwnInterval() {
    assertThat(label(past("daily", ".....", 24, 47))).isEqualTo("consistent");
    assertThat(label(past("daily", ".....", 24, 49))).isEqualTo("overdue");
    assertThat(label(past("weekly", ".....", 168, 300))).isEqualTo("consistent");
    assertThat(label(past("hourly", ".".repeat(20), 1, 3))).isEqualTo("overdue");
    assertThat(label(past("tried twice", "..", 1, 3))).isEqualTo("consistent");
    assertThat(label(past("tried once", ".", 1, 49))).isEqualTo("overdue");
  }

  @Test
  void aFewRerunsDoNotShortenTheInterval() {
    List<Outcome> outcomes = new ArrayList<>(past("daily", ".".repeat(20), 24, 23));
    outcomes.addAll(past("daily", "...", 1, 20));

    assertThat(label(outcomes)).isEqualTo("consistent");
  }

  @Test
  void listsResultsNewestFirst() {
    assertThat(
            Results.printed(out -> new HistoryTable(out).printResults(past("users", ".X", 24, 6))))
        .isEqualTo(
            """
            checked (UTC)     job    verdict       scan       keys  wrong    match  took  run  why
            2024-03-01 02:00  users  INCONSISTENT  fullscan  1,000      5   99.50%   9 s  r1   5 different
            2024-02-29 02:00  users  consistent    fullscan  1,000      0  100.00%   9 s  r0
            """);
  }

  @Test
  void saysHowToStartAHistory() {
    assertThat(Results.printed(out -> new HistoryTable(out).printJobs(List.of(), NOW)))
        .contains("Add database");
    assertThat(FleetPage.render(List.of(), NOW)).contains("No results yet");
  }

  private static String label(List<Outcome> outcomes) {
    return JobHistory.of(outcomes, NOW).get(0).label();
  }

  /** Results marked as the table marks them, oldest first. */
  private static List<Outcome> past(String name, String marks, int everyHours, int hoursAgo) {
    List<Outcome> outcomes = new ArrayList<>();
    for (int index = 0; index < marks.length(); index++) {
      char mark = marks.charAt(index);
      CheckResult result =
          mark == 'E'
              ? Results.failed(name, "down")
              : Results.withWrongKeys(name, mark == 'X' ? 5 : 0);
      Instant start =
          NOW.minus(Duration.ofHours(hoursAgo + (long) everyHours * (marks.length() - 1 - index)));
      outcomes.add(Outcomes.of(Results.inRun(result, "r" + index, start)));
    }
    return outcomes;
  }
}
