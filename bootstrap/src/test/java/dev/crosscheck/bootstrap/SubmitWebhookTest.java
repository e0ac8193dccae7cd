package dev.crosscheck.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.crosscheck.bootstrap.demo.DemoShop;
import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.Launch.Ended;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.SparkCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run is one message, however many applications it takes. */
@Tag("slow")
class SubmitWebhookTest {
  @TempDir Path folder;

  @Test
  void oneMessageTellsOfEveryApplicationEvenOneThatDies() throws IOException {
    DemoShop.build(folder.resolve("shop"));
    job("orders", "orders", "");
    job("customers", "customers", "`spark.app.name`: `second`");
    job("stillborn", "customers", "`spark.driver.extraJavaOptions`: `-javaagent:absent.jar`");
    List<String> messages = new CopyOnWriteArrayList<>();
    HttpServer chat =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    chat.createContext(
        "/",
        exchange -> {
          messages.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    chat.start();
    try {
      Map<String, String> environment =
          Map.of(
              "SPARK_HOME",
              SparkCluster.home("4.1").toString(),
              "CROSSCHECK_WEBHOOK_URL",
              "http://" + ServerProcess.HOST + ":" + chat.getAddress().getPort() + "/hook");

      Ended submit =
          Launch.crosscheck(folder, environment, "submit", "jobs", "--", "--master", "local[2]")
              .await();

      assertThat(submit.exitCode()).as(submit.toString()).isEqualTo(2);
      assertThat(submit.out()).containsOnlyOnce("3 jobs: 1 error, 1 inconsistent, 1 consistent");
      assertThat(messages)
          .singleElement()
          .asString()
          .contains(
              "1 error, 1 inconsistent, 1 consistent", "`stillborn`", "253 different in paid_at");
    } finally {
      chat.stop(0);
    }
  }

  private void job(String name, String table, String sparkConfig) {
    Json.write(
        folder.resolve("jobs/" + name + ".json"),
        "{`extends`: `../shop/base.json`, `source`: {`table`: `%s`}, `target`: {`table`: `%1$s`}, `report`: {`reportTypes`: [`webhook`]}, `mode`: {`sparkConfig`: {%s}}}"
            .formatted(table, sparkConfig));
  }
}
