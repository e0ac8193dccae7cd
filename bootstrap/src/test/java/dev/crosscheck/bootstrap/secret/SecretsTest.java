package dev.crosscheck.bootstrap.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  private final Secrets secrets = new Secrets(Map.of("PW", "from the environment", "BLANK", ""));

  @Test
  void resolvesEachKindAndThenHidesIt(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("pw"), "\uFEFF from a file\r\n");

    assertThat(secrets.resolve("ENV(PW)").reveal()).isEqualTo("from the environment");
    assertThat(secrets.resolve("FILE(" + file + ")").reveal()).isEqualTo(" from a file");
    assertThat(secrets.resolve("just ENV(PW)").reveal()).isEqualTo("just ENV(PW)");
    assertThat(secrets.hide("1 from the environment, 2 from a file")).isEqualTo("1 ***, 2***");
  }

  @ParameterizedTest
  @CsvSource({
    "ENV(NONE),NONE is not set",
    "ENV(BLANK),is empty",
    "FILE(no/such),no/such does not exist",
    "VAULT(a),path and a field",
    "VAULT(a#b),VAULT_TOKEN"
  })
  void saysWhyAReferenceLeadsNowhere(String reference, String cause) {
    assertThatThrownBy(() -> secrets.resolve(reference))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void hidesThePasswordOfAnAddressInEitherSpelling() {
    secrets.resolve("mongodb://app:p%40ssw0rd@db/shop");
    secrets.resolve("jdbc:sqlserver://db;password=T0pS3cret;x=1");

    assertThat(secrets.hide("p@ssw0rd p%40ssw0rd T0pS3cret mongodb://app:p%40ssw0rd@db/shop"))
        .isEqualTo("*** *** *** ***");
  }

  @Test
  void leavesMessagesReadable() {
    secrets.resolve("ab");
    secrets.resolveProperty("type", "hadoop");
    secrets.resolveProperty("token-refresh-enabled", "true");

    assertThat(secrets.hide("hadoop table 'ab' true")).isEqualTo("hadoop table '***' true");
  }

  @ParameterizedTest
  @CsvSource({
    "kv/a/b,kv/,kv/data/a/b",
    "kv/a,team/kv/,kv/data/a",
    "team/kv/a,kv/,team/kv/data/a",
    "x/kv/a,x/kv/,x/kv/data/a"
  })
  void findsVaultsDataPathWhicheverNamesTheNamespace(String path, String mount, String expected) {
    assertThat(Vault.dataPath(path, mount)).isEqualTo(expected);
  }
}
