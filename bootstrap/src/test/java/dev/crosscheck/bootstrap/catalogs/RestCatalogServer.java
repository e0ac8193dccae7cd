package dev.crosscheck.bootstrap.catalogs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.crosscheck.testing.ServerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.ErrorResponseParser;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.rest.responses.LoadTableResponseParser;

/** Iceberg's REST handlers over HTTP. It wants a token, and hands out the storage's settings. */
final class RestCatalogServer implements AutoCloseable {
  static final String TOKEN = "S3CRET-of-the-catalog";
  private static final Pattern TABLE = Pattern.compile("GET /v1/namespaces/(\\w+)/tables/(\\w+)");

  private final HttpServer server;
  private final Catalog catalog;
  private final Map<String, String> storage;

  RestCatalogServer(Catalog catalog, Map<String, String> storage) throws IOException {
    this.catalog = catalog;
    this.storage = storage;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String uri() {
    return "http://" + ServerProcess.HOST + ":" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String request = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    String login = exchange.getRequestHeaders().getFirst("Authorization");
    Matcher table = TABLE.matcher(request);
    if (!("Bearer " + TOKEN).equals(login)) {
      refuse(exchange, 401, "NotAuthorizedException", "unknown login " + login);
    } else if (request.equals("GET /v1/config")) {
      send(exchange, 200, "{\"defaults\": {}, \"overrides\": {}}");
    } else if (table.matches()) {
      load(exchange, TableIdentifier.of(table.group(1), table.group(2)));
    } else {
      refuse(exchange, 400, "BadRequestException", request);
    }
  }

  private void load(HttpExchange exchange, TableIdentifier name) throws IOException {
    try {
      LoadTableResponse response =
          LoadTableResponse.builder()
              .withTableMetadata(
                  CatalogHandlers.loadTable(catalog, name, SnapshotMode.ALL).tableMetadata())
              .addAllConfig(storage)
              .build();
      send(exchange, 200, LoadTableResponseParser.toJson(response));
    } catch (NoSuchTableException e) {
      refuse(exchange, 404, "NoSuchTableException", name.toString());
    }
  }

  private static void refuse(HttpExchange exchange, int status, String type, String message)
      throws IOException {
    ErrorResponse error =
        ErrorResponse.builder().responseCode(status).withType(type).withMessage(message).build();
    send(exchange, status, ErrorResponseParser.toJson(error));
  }

  private static void send(HttpExchange exchange, int status, String json) throws IOException {
    try (exchange) {
      byte[] body = json.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
