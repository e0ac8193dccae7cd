package dev.crosscheck.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.Launch.Ended;
import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.ServerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plants a secret in every place that takes one, and markup in every name, and reads all output.
 */
@Tag("server")
class SecrecyTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  private final List<String> posted = new CopyOnWriteArrayList<>();
  @TempDir Path folder;

  @Test
  void noOutputHoldsASecretAndMarkupStaysText() throws Exception {
    HttpServer web = webServer();
    try {
      writeJobs(ServerProcess.HOST + ":" + web.getAddress().getPort());
      Map<String, String> environment = Map.of("SALT", "S3CRET-salt");

      Ended run =
          Launch.crosscheck(folder, environment, "run", "jobs", "--output", "out", "--show-values")
              .await();
      Ended plan = Launch.crosscheck(folder, environment, "plan", "jobs").await();
      Ended history =
          Launch.crosscheck(folder, environment, "history", "--html", "out/history.html").await();

      Path out = folder.resolve("out");
      assertThat(Json.result(out, MARKUP).at("/samples/0/key/id").asText())
          .as(run.toString())
          .isEqualTo(MARKUP);
      assertThat(run.out()).contains("9 jobs", "8 error");
      assertThat(posted).singleElement().asString().contains("&lt;img").doesNotContain(MARKUP);
      assertThat(
              run.toString()
                  + plan
                  + history
                  + posted
                  + Json.everythingIn(out)
                  + Json.everythingIn(folder.resolve("home")))
          .doesNotContain("S3CRET");
      assertThat(out.resolve("history.html"))
          .content(UTF_8)
          .contains("&lt;img")
          .doesNotContain(MARKUP);
      assertThat(out.resolve(MARKUP).resolve("report.html"))
          .content(UTF_8)
          .contains("&lt;img")
          .doesNotContain(MARKUP);
    } finally {
      web.stop(0);
    }
  }

  private void writeJobs(String web) throws IOException {
    MySqlServer mysql = MySqlServer.shared();
    String database = mysql.newDatabase();
    mysql.execute(
        database,
        "CREATE USER planted IDENTIFIED BY 'S3CRET-password'",
        "GRANT SELECT ON %s.* TO planted".formatted(database),
        "CREATE TABLE `%s` (id VARCHAR(40) PRIMARY KEY, `%1$s` TEXT, email TEXT)".formatted(MARKUP),
        "CREATE TABLE copy LIKE `%s`".formatted(MARKUP),
        "INSERT INTO `%s` VALUES ('%1$s', '%1$s', 'a')".formatted(MARKUP),
        "INSERT INTO copy VALUES ('%s', '', 'b')".formatted(MARKUP));
    Path password = Files.writeString(folder.resolve("password"), "S3CRET-password\n");
    String side =
        "`datasourceType`: `mysql`, `host`: `%s`, `port`: %s, `database`: `%s`, `username`: `planted`"
            .formatted(ServerProcess.HOST, mysql.port(), database);
    Json.write(
        folder.resolve("base.json"),
        """
        {`source`: {%s, `table`: `%s`, `password`: `S3CRET-password`,
                    `translators`: [{`type`: `hash`, `columns`: [`email`], `salt`: `ENV(SALT)`}]},
         `mode`: {`maxLag`: `0s`, `sparkConfig`: {`spark.hadoop.fs.s3a.secret.key`: `S3CRET-spark`}},
         `report`: {`reportTypes`: [`console`, `html`, `differences`, `database`, `webhook`],
                    `webhook`: {`url`: `http://%s/hook/S3CRET-hook`}}}
        """
            .formatted(side, MARKUP, web));
    String copy = side + ", `table`: `copy`, `password`: `FILE(" + password + ")`";
    String url = mysql.url(database) + "?user=planted&password=S3CRET-in-url";
    job(MARKUP, copy, "");
    job("shard", copy + ", `shards`: [{`password`: `S3CRET-shard`}]", "");
    job("misspelt", copy + ", `passwrd`: `S3CRET-misspelt`", "");
    job("url", "`datasourceType`: `jdbc`, `table`: `t`, `url`: `" + url + "`", "");
    job(
        "driver",
        "`datasourceType`: `jdbc`, `table`: `t`, `url`: `jdbc:none:scott/S3CRET-driver`",
        "");
    job(
        "uri",
        "`datasourceType`: `mongodb`, `database`: `d`, `table`: `t`, `uri`: `mongodb://u:S3CRET:uri@@`",
        "");
    job(
        "catalog",
        "`datasourceType`: `iceberg`, `catalog`: `c`, `namespace`: `n`, `table`: `t`, `catalogProperties`: {`type`: `rest`, `uri`: `http://%s/S3CRET-catalog`, `token`: `S3CRET-token`}"
            .formatted(web),
        "");
    job("history-url", copy, ", `report`: {`database`: {`url`: `" + url + "`}}");
    job(
        "history-login",
        copy,
        ", `report`: {`database`: {`url`: `%s`, `username`: `planted`, `password`: `S3CRET-history`}}"
            .formatted(mysql.url(database)));
  }

  private void job(String name, String target, String more) {
    Json.write(
        folder.resolve("jobs").resolve(name + ".json"),
        "{`extends`: `../base.json`, `target`: {" + target + "}" + more + "}");
  }

  /** Takes the webhook's messages, and refuses all else by repeating the token, as servers may. */
  private HttpServer webServer() throws IOException {
    HttpServer web =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    web.createContext(
        "/",
        exchange -> {
          boolean hook = exchange.getRequestURI().getPath().startsWith("/hook");
          if (hook) {
            posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          }
          exchange.sendResponseHeaders(hook ? 200 : 401, 0);
          exchange
              .getResponseBody()
              .write(
                  ("refused " + exchange.getRequestHeaders().get("Authorization")).getBytes(UTF_8));
          exchange.close();
        });
    web.start();
    return web;
  }
}
