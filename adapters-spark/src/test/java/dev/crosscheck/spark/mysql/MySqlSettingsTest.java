package dev.crosscheck.spark.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.testing.ServerProcess;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MySqlSettingsTest {
  private static MySqlSettings settings(String host, Integer port, Map<String, String> parameters) {
    return new MySqlSettings(
        host, port, "shop", "orders", "checker", new Secret("hunter2"), null, parameters, null);
  }

  @Test
  void fillsInDefaultsAndPrintsNoPassword() {
    MySqlSettings settings = settings("::1", null, null);
    assertThat(settings.address()).isEqualTo("[::1]:3306");
    assertThat(settings.numPartitions()).isEqualTo(1);
    assertThat(settings.toString()).doesNotContain("hunter2");
    assertThat(new MySqlDatasource().label(settings)).isEqualTo("mysql shop.orders");
  }

  @Test
  void listsEveryFaultAtOnce() {
    assertThatThrownBy(() -> new MySqlSettings(null, 0, null, null, null, null, 0, null, null))
        .hasMessageContainingAll("host", "port", "database", "username", "numPartitions");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "maxRows",
        "sessionVariables",
        "allowLoadLocalInfile",
        "queryInterceptors",
        "trustCertificateKeyStoreUrl",
        "password"
      })
  void refusesDriverSettingsOutsideTheList(String name) {
    assertThatThrownBy(() -> settings("db", null, Map.of(name, "hunter2")))
        .hasMessageContaining("'" + name + "' is not allowed")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"db/shop?maxRows=1", "(host=db,maxRows=1)", "db:3306", "a,b"})
  void refusesAHostThatIsMoreThanAName(String host) {
    assertThatThrownBy(() -> settings(host, null, null))
        .hasMessageContaining("host must be only a name");
  }

  @Test
  void passesOnOnlyWhatAltersNoValue() {
    assertThat(
            settings("db", null, Map.of("SSLMODE", "VERIFY_CA", "tinyInt1isBit", "true"))
                .jdbcParameters())
        .containsOnly(Map.entry("sslMode", "VERIFY_CA"));
  }

  @Test
  void namesAServerThatIsDown() {
    int port = ServerProcess.freePort();
    assertThatThrownBy(() -> new MySqlDatasource().open(settings("127.0.0.1", port, null)))
        .hasMessageContaining("cannot reach 127.0.0.1:" + port)
        .hasMessageContaining("Connection refused");
  }
}
