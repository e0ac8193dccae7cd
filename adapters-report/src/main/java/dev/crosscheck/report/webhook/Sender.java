package dev.crosscheck.report.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.report.text.Words;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Posts a message, with a few retries. Its errors hold no part of the address, which is secret. */
final class Sender {
  private static final int ATTEMPTS = 4;
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(60);
  private static final int REPLY_BYTES = 64;

  private final Waiting waiting;
  private final Duration timeout;

  Sender(Waiting waiting, Duration timeout) {
    this.waiting = waiting;
    this.timeout = timeout;
  }

  static URI address(@Nullable Secret url) {
    if (url == null) {
      throw new CheckException(
          "The webhook reporter has no address; set report.webhook.url or CROSSCHECK_WEBHOOK_URL");
    }
    try {
      URI address = URI.create(url.reveal().strip());
      // The builder insists on HTTP and a host. The client would drop a user and password.
      if (address.getUserInfo() == null && address.getPort() <= 65_535) {
        return HttpRequest.newBuilder(address).build().uri();
      }
    } catch (IllegalArgumentException e) {
      // Its message quotes the address.
    }
    throw new CheckException(
        "report.webhook.url must look like https://host/path, without spaces, a user or a password; copy it again from the service");
  }

  void send(URI address, String text) {
    // Only "text": the one field that Slack and all its look-alikes accept.
    String body =
        "{\"text\":\"" + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"}";
    HttpRequest request =
        HttpRequest.newBuilder(address)
            .header("Content-Type", "application/json; charset=utf-8")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    for (int attempt = 1; ; attempt++) {
      Failure failure = post(client, request, Duration.ofSeconds(1L << (attempt - 1)));
      if (failure == null) {
        return;
      }
      if (failure.pause() == null || attempt == ATTEMPTS) {
        throw new CheckException(
            "no message was delivered in "
                + Words.count(attempt, "attempt")
                + ": "
                + failure.why());
      }
      waiting.pause(failure.pause());
    }
  }

  private @Nullable Failure post(HttpClient client, HttpRequest request, Duration backoff) {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    Consumer<Optional<byte[]>> keepStart =
        part ->
            part.ifPresent(
                bytes -> reply.write(bytes, 0, Math.min(bytes.length, REPLY_BYTES - reply.size())));
    // A request's own timeout would end at the headers, and let a stalled body hang the run.
    Future<HttpResponse<Void>> exchange =
        client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArrayConsumer(keepStart));
    try {
      return judge(exchange.get(timeout.toMillis(), TimeUnit.MILLISECONDS), reply, backoff);
    } catch (TimeoutException e) {
      return new Failure(
          "no answer came in "
              + Words.duration(timeout)
              + "; see that this machine may reach the service",
          backoff);
    } catch (ExecutionException e) {
      return new Failure(
          e.getCause() instanceof SSLException
              ? "the TLS handshake failed; add the service's certificate authority to Java's trust store"
              : "the connection failed; check the address, and that this machine may reach the service",
          backoff);
    } catch (InterruptedException e) {
      throw CheckException.interrupted();
    } finally {
      exchange.cancel(true);
    }
  }

  private @Nullable Failure judge(
      HttpResponse<Void> response, ByteArrayOutputStream reply, Duration backoff) {
    int status = response.statusCode();
    if (status / 100 == 2) {
      return null;
    }
    // Slack names the cause in a word such as no_service; anything else might echo the address.
    String word = reply.toString(UTF_8).strip();
    boolean quotable =
        word.matches("[a-z]+(_[a-z]+)+") && !response.uri().toString().contains(word);
    String answer = "the service answered HTTP " + status + (quotable ? " " + word : "");
    if (status != 408 && status != 429 && status < 500) {
      return new Failure(
          answer + "; see that the webhook and its channel still exist, and copy its address again",
          null);
    }
    Duration pause =
        response.headers().firstValue("Retry-After").flatMap(this::retryAfter).orElse(backoff);
    if (pause.compareTo(LONGEST_PAUSE) > 0) {
      return new Failure(
          answer + " and asked for a pause of " + Words.duration(pause) + "; try again later",
          null);
    }
    return new Failure(answer + "; try again later", pause);
  }

  private Optional<Duration> retryAfter(String header) {
    if (header.matches("\\d{1,12}")) {
      return Optional.of(Duration.ofSeconds(Long.parseLong(header)));
    }
    try {
      Instant until = ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant();
      return Optional.of(Duration.between(waiting.now(), until))
          .filter(pause -> !pause.isNegative());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** What went wrong, and how long to pause before another attempt; null if none would help. */
  private record Failure(String why, @Nullable Duration pause) {}
}
