package dev.crosscheck.report.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.sun.net.httpserver.HttpExchange;
import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.job.ReportSettings.On;
import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.History;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.Results;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookReporterTest {
  private final MockWebhook slack = new MockWebhook();
  private final History history = mock(History.class);
  private final List<Long> pauses = new ArrayList<>();
  private final Waiting waiting =
      new Waiting() {
        @Override
        public Instant now() {
          return Results.START;
        }

        @Override
        public void pause(Duration duration) {
          pauses.add(duration.toSeconds());
        }
      };
  private final WebhookReporter reporter =
      new WebhookReporter(history, new Sender(waiting, Duration.ofSeconds(3)));

  @AfterEach
  void close() {
    slack.close();
  }

  @Test
  void sendsOneMessageWorstFirstWithoutKeys() {
    run(
        On.FAILURE,
        Results.withWrongKeys("users", 0),
        Results.damaged(),
        Results.failed("refunds", "keys.csv: key '5521' is no date"));

    assertThat(slack.messages)
        .containsExactly(
            """
            ❌ *Crosscheck: 1 error, 1 inconsistent, 1 consistent* in run `night-1`
            • `refunds` *could not be checked*: `keys.csv: a listed key cannot be used`
            • `orders` is *inconsistent*, 99.99% match: `41,203 different in paid_at (constant offset), \
            coupon (NULL in the target); 8,112 missing in target; 37 extra in target`""");
  }

  @ParameterizedTest
  @CsvSource({
    "FAILURE, , 0, ",
    "FAILURE, INCONSISTENT, 1, is *inconsistent*",
    "ALWAYS, , 0, is *consistent*",
    "CHANGE, , 0, ",
    "CHANGE, , 1, is *inconsistent*",
    "CHANGE, INCONSISTENT, 1, ",
    "CHANGE, CONSISTENT, 0, ",
    "CHANGE, INCONSISTENT, 0, is *consistent* (before: inconsistent)",
    "CHANGE, ERROR, 1, (before: error)"
  })
  void tellsWhatItWasAskedTo(On on, Verdict before, long wrong, String told) {
    when(history.verdictBefore(any(), eq("users"), eq(Results.START)))
        .thenReturn(Optional.ofNullable(before));
    run(on, Results.withWrongKeys("users", wrong));

    assertThat(slack.messages)
        .hasSize(told == null ? 0 : 1)
        .allMatch(message -> message.contains(told));
  }

  @Test
  void aHistoryThatIsDownHidesNoFailure() {
    when(history.verdictBefore(any(), any(), any())).thenThrow(new CheckException("down"));

    assertThatThrownBy(
            () -> reporter.publish(Results.damaged(), to(slack.url(), On.CHANGE, "database")))
        .hasMessage("down");
    reporter.finish();
    assertThat(slack.messages).hasSize(1);
  }

  @Test
  void threeHundredFailuresFitOneMessage() {
    run(
        On.FAILURE,
        IntStream.rangeClosed(1, 300)
            .mapToObj(job -> Results.withWrongKeys("t<&>" + job, job))
            .toArray(CheckResult[]::new));

    String message = slack.messages.get(0);
    long listed = message.lines().filter(line -> line.startsWith("•")).count();
    assertThat(slack.messages).hasSize(1);
    assertThat(message)
        .hasSizeLessThanOrEqualTo(2000)
        .contains("300 inconsistent", "&gt;300`")
        .endsWith("and " + (300 - listed) + " more jobs");
  }

  @Test
  void markupStaysText() {
    run(On.FAILURE, Results.fullOf("<!channel> `*@here* & \n"));

    assertThat(slack.messages.get(0))
        .contains("`&lt;!channel&gt; '*@here* &amp; \\n`")
        .doesNotContain("<", ">")
        .hasLineCount(2);
    assertThat(slack.messages.get(0).replaceAll("`[^`]*`", "")).doesNotContain("@here");
  }

  @Test
  void retriesAsTheServiceAsks() {
    slack
        .then(429, "rate_limited", "Retry-After", "7")
        .then(500, "rollup_error")
        .then(503, "", "Retry-After", "Fri, 01 Mar 2024 02:00:30 GMT");
    run(On.FAILURE, Results.damaged());

    assertThat(pauses).containsExactly(7L, 2L, 30L);
    assertThat(slack.messages).hasSize(4);
  }

  @Test
  void retriesAfterALostConnectionAndAStalledReply() {
    slack.then(HttpExchange::close).then(exchange -> exchange.sendResponseHeaders(503, 100));
    run(On.FAILURE, Results.damaged());

    assertThat(slack.messages).hasSize(3);
  }

  @Test
  void givesUpInTheEnd() {
    IntStream.range(0, 4).forEach(attempt -> slack.then(500, "rollup_error"));

    assertUndelivered("4 attempts: the service answered HTTP 500 rollup_error");
    assertThat(pauses).containsExactly(1L, 2L, 4L);
  }

  @Test
  void doesNotRetryWhatCannotSucceed() {
    slack
        .then(410, "channel_is_archived")
        .then(404, MockWebhook.TOKEN)
        .then(404, "Cannot POST " + slack.url())
        .then(307, "", "Location", slack.url())
        .then(429, "", "Retry-After", "3600");

    for (String why :
        List.of(
            "HTTP 410 channel_is_archived",
            "HTTP 404;",
            "HTTP 404;",
            "HTTP 307",
            "a pause of 60 min")) {
      assertUndelivered(why);
    }
    assertThat(slack.messages).hasSize(5);
  }

  @Test
  void oneAddressFailingDoesNotSilenceAnother() {
    try (MockWebhook other = new MockWebhook()) {
      slack.then(404, "no_service");
      reporter.publish(Results.damaged(), to(slack.url(), On.FAILURE));
      reporter.publish(Results.withWrongKeys("users", 1), to(other.url(), On.FAILURE));

      assertThatThrownBy(reporter::finish).hasMessageContainingAll("of orders", "no_service");
      assertThat(other.messages)
          .singleElement()
          .asString()
          .contains("users")
          .doesNotContain("orders");
    }
  }

  @Test
  void checksItsSettingsWithoutPosting() {
    reporter.verify(to(slack.url() + "\n", On.CHANGE, "database"));
    assertThatThrownBy(() -> reporter.verify(to(slack.url(), On.CHANGE)))
        .hasMessageContaining("add database");
    assertThatThrownBy(() -> reporter.verify(Results.NOWHERE))
        .hasMessageContaining("CROSSCHECK_WEBHOOK_URL");
    for (String url :
        List.of(
            slack.url() + " x",
            slack.url().replace("http://", ""),
            slack.url().replace("//", "//me:pw@"))) {
      assertThatThrownBy(() -> reporter.verify(to(url, On.FAILURE)))
          .hasMessageContaining("must look like")
          .hasMessageNotContaining(MockWebhook.TOKEN)
          .hasNoCause();
    }
    assertThat(slack.messages).isEmpty();
  }

  private void assertUndelivered(String why) {
    assertThatThrownBy(() -> run(On.FAILURE, Results.damaged()))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(why)
        .hasMessageNotContainingAny(MockWebhook.TOKEN, "127.0.0.1")
        .hasNoCause();
  }

  private void run(On on, CheckResult... results) {
    for (CheckResult result : results) {
      reporter.publish(result, to(slack.url(), on, "database"));
    }
    reporter.finish();
  }

  private static Destination to(String url, On on, String... otherReporters) {
    return new Destination(
        new ReportSettings(
            List.of(otherReporters),
            Results.NOWHERE.settings().database(),
            new ReportSettings.Webhook(new Secret(url), on)),
        null);
  }
}
