package dev.crosscheck.bootstrap.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.testing.VaultServer;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("server")
class VaultTest {
  private static VaultServer vault;

  @BeforeAll
  static void start() {
    vault = VaultServer.start();
    post("sys/mounts/old", "{`type`: `kv`}");
    post("old/shop", "{`password`: `in version 1`, `data`: `a field named data`}");
    post("secret/data/shop", "{`data`: {`password`: `replaced`}}");
    post("secret/data/shop", "{`data`: {`password`: `in version 2`, `pin`: 1234}}");
    post("secret/data/a%20b/data/c", "{`data`: {`password`: `under an odd path`}}");
    post("secret/data/gone", "{`data`: {`password`: `deleted`}}");
    vault.call("DELETE", "secret/data/gone", "");
    post(
        "sys/policies/acl/shop",
        "{`policy`: `path \\`secret/data/shop\\` {capabilities = [\\`read\\`]}`}");
    post(
        "auth/token/create",
        "{`id`: `narrow-token`, `policies`: [`shop`], `no_default_policy`: true}");
  }

  @AfterAll
  static void stop() {
    vault.close();
  }

  @ParameterizedTest
  @CsvSource({
    "old/shop#password, in version 1",
    "old/shop#data, a field named data",
    "secret/shop#password, in version 2",
    "/secret/data/shop#password, in version 2",
    "secret/shop#pin, 1234",
    "secret/a b/data/c#password, under an odd path"
  })
  void readsBothVersions(String reference, String expected) {
    assertThat(read(VaultServer.ROOT_TOKEN, reference)).isEqualTo(expected);
  }

  @Test
  void needsOnlyToReadThePath() {
    assertThat(read("narrow-token", "secret/shop#password")).isEqualTo("in version 2");
    assertThat(read("narrow-token", "secret/data/shop#password")).isEqualTo("in version 2");
  }

  @ParameterizedTest
  @CsvSource({
    VaultServer.ROOT_TOKEN + ", secret/nothing#password, no secret at secret/nothing",
    VaultServer.ROOT_TOKEN + ", secret/gone#password, no secret at secret/gone",
    VaultServer.ROOT_TOKEN + ", nomount/shop#password, no secret at nomount/shop",
    VaultServer.ROOT_TOKEN + ", secret/shop#pasword, its fields are password",
    "narrow-token, secret/gone#password, allows read on secret/data/gone",
    "narrow-token, old/shop#password, denied permission to read old/shop",
    "expired-token, secret/shop#password, VAULT_TOKEN is still valid"
  })
  void namesWhatIsMissing(String token, String reference, String cause) {
    assertThatThrownBy(() -> read(token, reference))
        .hasMessageContaining(cause)
        .hasMessageNotContainingAny(token, "in version");
  }

  @Test
  void saysWhenVaultIsSealedOrDown() {
    Map<String, String> environment;
    try (VaultServer other = VaultServer.start()) {
      other.call("POST", "sys/seal", "");
      environment = other.environment(VaultServer.ROOT_TOKEN);
      assertThatThrownBy(() -> new Secrets(environment).resolve("VAULT(secret/a#b)"))
          .hasMessageContaining("unsealed");
    }
    assertThatThrownBy(() -> new Secrets(environment).resolve("VAULT(secret/a#b)"))
        .hasMessageContaining("does not answer");
  }

  private static String read(String token, String reference) {
    return new Secrets(vault.environment(token)).resolve("VAULT(" + reference + ")").reveal();
  }

  private static void post(String path, String json) {
    vault.call("POST", path, json.replace('`', '"'));
  }
}
