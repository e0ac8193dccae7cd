package dev.crosscheck.testing;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;

/** A real Vault in dev mode, with a key-value engine of version 2 at {@code secret/}. */
public final class VaultServer extends ServerProcess {
  public static final String ROOT_TOKEN = "root-token-of-the-tests";

  private final HttpClient http = HttpClient.newHttpClient();

  private VaultServer() {
    super("vault");
  }

  public static VaultServer start() {
    VaultServer server = new VaultServer();
    server.launch();
    return server;
  }

  public Map<String, String> environment(String token) {
    return Map.of("VAULT_ADDR", address(), "VAULT_TOKEN", token);
  }

  /** Calls the API as root, at a path such as {@code secret/data/shop}, and returns the reply. */
  public String call(String method, String path, String json) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address() + "/v1/" + path))
            .header("X-Vault-Token", ROOT_TOKEN)
            .method(method, HttpRequest.BodyPublishers.ofString(json))
            .build();
    HttpResponse<String> response =
        http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    if (response.statusCode() >= 300) {
      throw new IllegalStateException(path + ": " + response.statusCode() + " " + response.body());
    }
    return response.body();
  }

  private String address() {
    return "http://" + HOST + ":" + port();
  }

  @Override
  protected List<String> command() {
    return List.of(
        Tools.home("vault").resolve("bin/vault").toString(),
        "server",
        "-dev",
        "-dev-no-store-token",
        "-dev-root-token-id=" + ROOT_TOKEN,
        "-dev-listen-address=" + HOST + ":" + port());
  }

  @Override
  protected void probe() {
    call("GET", "secret/config", "");
  }
}
