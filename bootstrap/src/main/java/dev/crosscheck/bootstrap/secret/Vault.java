package dev.crosscheck.bootstrap.secret;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crosscheck.application.secret.Scrubber;
import dev.crosscheck.domain.error.CheckException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code path#field} from Vault's key-value engines, versions 1 and 2. */
final class Vault {
  private final Map<String, String> environment;
  private final Scrubber scrubber;

  // A fleet shares a few paths, and must not ask for each once per job.
  private final Map<String, JsonNode> fieldsByPath = new HashMap<>();
  private @Nullable VaultClient client;

  Vault(Map<String, String> environment, Scrubber scrubber) {
    this.environment = environment;
    this.scrubber = scrubber;
  }

  synchronized String read(String reference) {
    int hash = reference.lastIndexOf('#');
    if (hash < 1 || hash == reference.length() - 1) {
      throw new CheckException(
          "VAULT(" + reference + ") needs a path and a field, as in VAULT(secret/shop#password)");
    }
    String path = reference.substring(0, hash).replaceAll("^/+|/+$", "");
    String field = reference.substring(hash + 1);
    JsonNode fields = fieldsByPath.computeIfAbsent(path, this::fetch);
    JsonNode value = fields.path(field);
    if (!value.isValueNode() || value.isNull()) {
      List<String> names = fields.propertyStream().map(Map.Entry::getKey).toList();
      throw new CheckException(
          "Vault's %s has no text field '%s'; its fields are %s"
              .formatted(path, field, String.join(", ", names)));
    }
    return value.asText();
  }

  private JsonNode fetch(String path) {
    if (client == null) {
      client = new VaultClient(environment, scrubber);
    }
    // Any token that may use a mount may ask for its version.
    JsonNode mount = client.get("sys/internal/ui/mounts/" + path).body().path("data");
    String root = mount.path("path").asText();
    boolean versioned = mount.at("/options/version").asText().equals("2");
    String apiPath = versioned ? dataPath(path, root) : path;
    VaultClient.Reply reply = client.get(apiPath);
    if (versioned && !reply.isOk() && path.contains(root + "data/")) {
      // Written as the API spells it, rather than as `vault kv get` does.
      apiPath = path;
      reply = client.get(apiPath);
    }
    if (reply.isOk()) {
      return reply.body().at(versioned ? "/data/data" : "/data");
    }
    throw new CheckException(
        switch (reply.status()) {
          case 404 ->
              "Vault has no secret at %s, or it was deleted; check the path".formatted(path);
          case 401, 403 ->
              "Vault denied permission to read %s; check the path, that VAULT_TOKEN is still valid, and that its policy allows read on %s"
                  .formatted(path, apiPath);
          default ->
              "Vault answered HTTP %s for %s; check that VAULT_ADDR names an unsealed Vault, by http or https as it listens"
                  .formatted(reply.status(), path);
        });
  }

  /** Either the path or the mount's root may begin with namespaces that the other lacks. */
  static String dataPath(String path, String root) {
    for (String mount = root;
        mount.contains("/");
        mount = mount.substring(mount.indexOf('/') + 1)) {
      int at = ("/" + path).indexOf("/" + mount);
      if (at >= 0) {
        return new StringBuilder(path).insert(at + mount.length(), "data/").toString();
      }
    }
    return path;
  }
}
