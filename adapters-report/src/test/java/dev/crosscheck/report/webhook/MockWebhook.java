package dev.crosscheck.report.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook on a loopback port. It answers as it was told to, and then as Slack does. */
final class MockWebhook implements AutoCloseable {
  static final String TOKEN = "secret_token";

  final List<String> messages = new CopyOnWriteArrayList<>();
  private final Queue<HttpHandler> answers = new ConcurrentLinkedQueue<>();
  private final HttpServer server;

  MockWebhook() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::receive);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/services/" + TOKEN;
  }

  MockWebhook then(HttpHandler answer) {
    answers.add(answer);
    return this;
  }

  MockWebhook then(int status, String body, String header, String value) {
    return then(
        exchange -> {
          exchange.getResponseHeaders().add(header, value);
          reply(exchange, status, body);
        });
  }

  MockWebhook then(int status, String body) {
    return then(exchange -> reply(exchange, status, body));
  }

  private void receive(HttpExchange exchange) throws IOException {
    JsonNode payload = new ObjectMapper().readTree(exchange.getRequestBody());
    if (!exchange.getRequestMethod().equals("POST")
        || !exchange.getRequestHeaders().getFirst("Content-Type").startsWith("application/json")
        || !payload.path("text").isTextual()) {
      reply(exchange, 400, "invalid_payload");
      return;
    }
    messages.add(payload.path("text").asText());
    Objects.requireNonNullElse(answers.poll(), (HttpHandler) same -> reply(same, 200, "ok"))
        .handle(exchange);
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
