package dev.crosscheck.bootstrap.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.application.secret.Scrubber;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;

/** Vault's HTTP API, set up by the same variables as Vault's own command line. */
final class VaultClient {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final int ATTEMPTS = 3;

  /** After an outage, jobs fail at once for this long instead of each waiting in turn. */
  private static final Duration COOL_OFF = Duration.ofSeconds(30);

  record Reply(int status, JsonNode body) {
    boolean isOk() {
      return status == 200 && body.has("data");
    }
  }

  private final URI address;
  private final HttpRequest.Builder template = HttpRequest.newBuilder().timeout(TIMEOUT);
  private final HttpClient http;
  private final ObjectMapper json = new ObjectMapper();
  private String outage = "";
  private Instant outageUntil = Instant.MIN;

  VaultClient(Map<String, String> environment, Scrubber scrubber) {
    String token = required(environment, "VAULT_TOKEN");
    scrubber.remember(token);
    String namespace = environment.getOrDefault("VAULT_NAMESPACE", "").strip();
    try {
      address = URI.create(required(environment, "VAULT_ADDR").replaceAll("/+$", ""));
      template.uri(address).header("X-Vault-Token", token).header("X-Vault-Request", "true");
      if (!namespace.isEmpty()) {
        template.header("X-Vault-Namespace", namespace);
      }
    } catch (IllegalArgumentException e) {
      throw new CheckException(
          "VAULT_ADDR must be an address such as https://vault.example.com:8200, and VAULT_TOKEN"
              + " one line");
    }
    // A standby server redirects to the active one.
    HttpClient.Builder builder =
        HttpClient.newBuilder().connectTimeout(TIMEOUT).followRedirects(HttpClient.Redirect.NORMAL);
    String authority = environment.getOrDefault("VAULT_CACERT", "");
    http = (authority.isEmpty() ? builder : builder.sslContext(trusting(authority))).build();
  }

  Reply get(String path) {
    if (Instant.now().isBefore(outageUntil)) {
      throw new CheckException(outage);
    }
    HttpRequest request = template.copy().uri(uriOf(path)).build();
    for (int attempt = 1; ; attempt++) {
      try {
        HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
        int status = response.statusCode();
        boolean passing = status == 412 || status == 429 || status >= 500;
        if (!passing) {
          return new Reply(status, parse(response.body()));
        } else if (attempt == ATTEMPTS) {
          throw outage("it answers HTTP " + status + "; check that it is unsealed and healthy");
        }
      } catch (SSLException e) {
        throw outage("TLS failed; check VAULT_ADDR, and name a private authority in VAULT_CACERT");
      } catch (IOException e) {
        if (attempt == ATTEMPTS) {
          throw outage("it does not answer; check VAULT_ADDR and that the server is up");
        }
      } catch (InterruptedException e) {
        throw CheckException.interrupted();
      }
      Waiting.REAL_TIME.pause(Duration.ofMillis(500L * attempt));
    }
  }

  private CheckException outage(String cause) {
    outage = "cannot use Vault at " + address.getHost() + ": " + cause;
    outageUntil = Instant.now().plus(COOL_OFF);
    return new CheckException(outage);
  }

  private URI uriOf(String path) {
    String encoded = URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    return URI.create(address + "/v1/" + encoded);
  }

  private JsonNode parse(String body) {
    try {
      return json.readTree(body);
    } catch (JsonProcessingException notFromVault) {
      return MissingNode.getInstance();
    }
  }

  private static String required(Map<String, String> environment, String name) {
    String value = environment.getOrDefault(name, "").strip();
    if (value.isEmpty()) {
      throw new CheckException(
          "VAULT(...) needs the environment variable " + name + "; export it where the check runs");
    }
    return value;
  }

  private static SSLContext trusting(String pemFile) {
    try (InputStream in = Files.newInputStream(Path.of(pemFile))) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("authority-" + store.size(), each);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new CheckException("VAULT_CACERT must name a readable PEM file; it is " + pemFile, e);
    }
  }
}
