package dev.crosscheck.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crosscheck.application.check.Waiting;
import dev.crosscheck.testing.Launch;
import dev.crosscheck.testing.Launch.Ended;
import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.SqlServer;
import dev.crosscheck.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real launcher and the shaded jar, when things go wrong. */
@Tag("server")
@Timeout(600)
class LauncherTest {
  private static final String SLEEPERS =
      "SELECT id FROM information_schema.processlist WHERE state = 'User sleep'";

  private final MySqlServer mysql = MySqlServer.shared();
  private final String database = mysql.newDatabase();
  @TempDir Path folder;

  @Test
  void eachBadJobGetsItsCauseAndTheGoodOneItsVerdictEvenUnderCronsLocale() throws IOException {
    mysql.execute(database, "CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    job("good", "`name`: `주문`, `source`: {`table`: `t`}");
    job("field", "`source`: {`tabel`: `t`}");
    job("table", "`source`: {`table`: `nowhere`}");
    job("column", "`source`: {`table`: `t`, `pkColumns`: [`order_no`]}");
    job("login", "`source`: {`table`: `t`, `password`: `not-the-password`}");
    job("broken", "`source`: {`password`: unquoted}");

    Ended run = start(Map.of("LC_ALL", "C"), "jobs", "absent.json").await();

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).contains("CONSISTENT  주문", "7 jobs");
    assertThat(run.out() + run.err())
        .doesNotContain("\tat ", "Exception", "not-the-password", "unquoted", "SLF4J", "WARN");
    assertThat(error("field")).contains("did you mean 'table'");
    assertThat(error("table")).contains("nowhere");
    assertThat(error("column")).contains("order_no");
    assertThat(error("login")).contains(SqlServer.READER);
    assertThat(error("broken")).contains("line 1");
    assertThat(error("absent")).contains("does not exist");
  }

  @Test
  void givesTheJobsTheirHeapAndPassesTheVerdictOn() {
    mysql.execute(
        database,
        "CREATE TABLE t (id INT PRIMARY KEY)",
        "CREATE TABLE s LIKE t",
        "INSERT INTO s VALUES (1)");
    job(
        "a",
        "`source`: {`table`: `s`}, `mode`: {`sparkConfig`: {`spark.driver.memory`: `600m`, `spark.executor.cores`: 4}}");

    Ended run = start(Map.of("CROSSCHECK_JAVA_OPTS", "-XX:+PrintCommandLineFlags"), "jobs").await();

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(1);
    assertThat(run.out() + run.err())
        .contains("MaxHeapSize=" + (600 << 20))
        .containsOnlyOnce("cannot apply on this machine alone: spark.executor.cores");
  }

  @Test
  void theRecheckCommandRunsAsPrinted() throws IOException {
    mysql.execute(
        database,
        "CREATE TABLE t (id INT PRIMARY KEY)",
        "CREATE TABLE s LIKE t",
        "INSERT INTO s VALUES (1), (2), (3)",
        "INSERT INTO t VALUES (1)");
    job("it's $a", "`source`: {`table`: `s`}, `report`: {`reportTypes`: [`differences`]}");
    start(Map.of(), "jobs").await();
    String recheck = Json.result(folder.resolve("out"), "it's $a").path("recheckCommand").asText();
    mysql.execute(database, "INSERT INTO t VALUES (2)");

    Map<String, String> path =
        Map.of("PATH", Tools.projectRoot().resolve("bin") + ":" + System.getenv("PATH"));
    Ended again = new Launch(folder, path, List.of("sh", "-c", recheck)).await();

    assertThat(again.exitCode()).as(recheck + again).isEqualTo(1);
    assertThat(again.out()).contains("1 of 2 keys");
    JsonNode counts = Json.result(folder.resolve("out"), "it's $a").path("counts");
    assertThat(counts.path("total").asInt()).isEqualTo(3);
  }

  @Test
  void aJavaThatCannotStartIsExit2AndLeavesNoVerdict() throws IOException {
    job(
        "a",
        "`source`: {`table`: `t`}, `mode`: {`sparkConfig`: {`spark.driver.memory`: `999999t`}}");

    Ended run = start(Map.of(), "jobs").await();

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("Java ended with code 1");
    assertThat(error("a")).contains("unfinished");
  }

  @Test
  void sigtermCancelsTheStatementAndIsExit2() throws IOException {
    Launch launch = startSlowScan();

    launch.process().destroy();

    assertThat(launch.await().exitCode()).isEqualTo(2);
    assertThat(error("slow")).contains("signal");
    assertThat(mysql.query("", SLEEPERS)).isEmpty();
  }

  @Test
  void sigkillOfTheLauncherEndsJavaAndLeavesTheResultUnfinished() throws IOException {
    Launch launch = startSlowScan();

    launch.process().destroyForcibly();

    // The server notices within five seconds that a sleeper's client has gone.
    awaitSleepers(false);
    assertThat(error("slow")).contains("unfinished");
  }

  private Launch startSlowScan() {
    mysql.execute(
        database,
        "CREATE TABLE t (id INT PRIMARY KEY, v INT)",
        "INSERT INTO t VALUES (1, 0)",
        "CREATE VIEW slow AS SELECT id, SLEEP(3600) AS v FROM t");
    job("slow", "`source`: {`table`: `slow`}");
    Launch launch = start(Map.of(), "jobs");
    awaitSleepers(true);
    return launch;
  }

  private void awaitSleepers(boolean present) {
    while (mysql.query("", SLEEPERS).isEmpty() == present) {
      Waiting.REAL_TIME.pause(Duration.ofMillis(100));
    }
  }

  private void job(String name, String fields) {
    String side =
        "{`datasourceType`: `mysql`, `host`: `%s`, `port`: %s, `database`: `%s`, `table`: `t`, `username`: `%s`, `password`: `%s`}"
            .formatted(
                ServerProcess.HOST,
                mysql.port(),
                database,
                SqlServer.READER,
                SqlServer.READER_PASSWORD);
    Json.write(
        folder.resolve("base.json"),
        "{`source`: %s, `target`: %1$s, `mode`: {`maxLag`: `0s`}}".formatted(side));
    Json.write(
        folder.resolve("jobs/" + name + ".json"), "{`extends`: `../base.json`, " + fields + "}");
  }

  private Launch start(Map<String, String> environment, String... jobs) {
    return Launch.crosscheck(
        folder,
        environment,
        Stream.concat(Stream.of("run", "--output", "out"), Stream.of(jobs)).toArray(String[]::new));
  }

  private String error(String name) throws IOException {
    return Json.result(folder.resolve("out"), name).at("/error/message").asText();
  }
}
