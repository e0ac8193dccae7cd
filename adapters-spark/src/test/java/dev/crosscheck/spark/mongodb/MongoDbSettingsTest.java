package dev.crosscheck.spark.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.testing.ServerProcess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MongoDbSettingsTest {
  private static MongoDbSettings withUri(String uri, String database) {
    return new MongoDbSettings(
        null, null, new Secret(uri), database, "orders", null, null, null, null);
  }

  @Test
  void listsEveryFaultAtOnce() {
    assertThatThrownBy(
            () ->
                new MongoDbSettings("db:27017", 0, null, null, "t", null, new Secret("x"), 0, null))
        .hasMessageContainingAll(
            "use port",
            "port is 0",
            "needs a database",
            "without a username",
            "numPartitions is 0");
  }

  @Test
  void theDatabaseMayComeFromTheUri() {
    assertThat(Documents.DATASOURCE.label(withUri("mongodb://u:p@127.0.0.1/shop?tls=true", null)))
        .isEqualTo("mongodb shop.orders");
    assertThatThrownBy(() -> Documents.DATASOURCE.open(withUri("mongodb://127.0.0.1:1", null)))
        .hasMessageContaining("set database");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hunter2",
        "mongodb://u:hunter2@x@127.0.0.1:1",
        "mongodb://u:a/hunter2@127.0.0.1:1",
        "mongodb://u:hunter2%zz@127.0.0.1:1",
        "mongodb://u:hunter2@127.0.0.1:1/?readPreference=hunter2"
      })
  void aBrokenUriIsNotQuoted(String uri) {
    assertThat(Documents.DATASOURCE.label(withUri(uri, null))).doesNotContain("hunter2");
    assertThatThrownBy(() -> Documents.DATASOURCE.open(withUri(uri, "shop")))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("uri is not a valid")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void aServerThatIsDownIsToldWithoutTheUri() {
    String uri =
        "mongodb://u:hunter2@127.0.0.1:"
            + ServerProcess.freePort()
            + "/?serverSelectionTimeoutMS=100";

    assertThatThrownBy(() -> Documents.DATASOURCE.open(withUri(uri, "shop")))
        .hasMessageContaining("cannot reach")
        .hasMessageNotContaining("hunter2");
  }
}
