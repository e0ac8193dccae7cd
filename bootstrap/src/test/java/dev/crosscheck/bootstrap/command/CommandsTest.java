package dev.crosscheck.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crosscheck.bootstrap.Hosts;
import dev.crosscheck.bootstrap.Json;
import dev.crosscheck.testing.Launch.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands, on the demo's tables. */
class CommandsTest {
  @TempDir static Path shop;
  private static Ended demo;

  @TempDir Path folder;

  @BeforeAll
  static void buildShop() {
    demo = Hosts.execute(Map.of(), "demo", "--keep", shop);
  }

  @Test
  void theDemoFindsExactlyWhatItPlanted() throws IOException {
    assertThat(demo.exitCode()).as(demo.toString()).isZero();
    assertThat(demo.out()).contains("CONSISTENT  customers", "INCONSISTENT  orders");
    JsonNode orders = Json.result(shop.resolve("out"), "orders");
    assertThat(orders.path("counts"))
        .isEqualTo(
            Json.parse(
                "{`total`: 10003, `matched`: 9697, `different`: 253, `missingInTarget`: 48, `extraInTarget`: 3, `duplicate`: 2, `inFlight`: 0}"));
    assertThat(orders.path("columns").findValuesAsText("pattern"))
        .containsExactly("constantOffset", "nullInTarget");
    assertThat(crosscheck("demo", "--keep", shop).err()).contains("is not empty");
  }

  @Test
  void keptJobsRunAgainWithTheOptionsInTheirResults() throws IOException {
    Path keys = Files.writeString(folder.resolve("keys.csv"), "id\n1\n5521\n7101\n");

    Ended run =
        crosscheck(
            "run",
            shop.resolve("jobs"),
            "--output",
            folder,
            "--keys",
            keys,
            "--show-values",
            "--max-lag",
            "1ms",
            "--run-id",
            "r7");

    assertThat(run.exitCode()).as(run.toString()).isEqualTo(1);
    assertThat(run.out()).containsPattern("(?s)verdict +job.*orders.*customers.*2 jobs");
    JsonNode orders = Json.result(folder, "orders");
    assertThat(orders.at("/counts/total").asInt()).isEqualTo(3);
    assertThat(orders.path("runId").asText()).isEqualTo("r7");
    assertThat(orders.at("/job/mode/maxLag").asText()).isEqualTo("1ms");
    assertThat(orders.path("samples").toString()).contains("2024-03-07");
  }

  @Test
  void resumeKeepsAVerdictAndHistoryHoldsItOnce() throws IOException {
    Path job = job("orders", "`report`: {`reportTypes`: [`database`, `json`]}");
    crosscheck("run", job, "--output", folder, "--run-id", "monday");
    JsonNode first = Json.result(folder, "orders");

    Ended resumed =
        crosscheck(
            "run",
            job,
            shop.resolve("jobs/customers.json"),
            "--output",
            folder,
            "--run-id",
            "monday",
            "--resume");

    assertThat(resumed.exitCode()).as(resumed.toString()).isEqualTo(1);
    assertThat(Json.result(folder, "orders")).isEqualTo(first);
    assertThat(resumed.err()).contains("2 jobs");
    assertThat(crosscheck("history", "orders").out()).containsOnlyOnce("monday");
    assertThat(crosscheck("history").out()).contains("orders").doesNotContain("customers");
    assertThat(crosscheck("history", "--html", folder.resolve("h.html")).exitCode()).isZero();
    assertThat(folder.resolve("h.html")).content(UTF_8).contains("orders");
  }

  @Test
  void anEarlierPageDoesNotOutliveItsResult() {
    crosscheck("run", job("customers", "`report`: {`reportTypes`: [`html`]}"), "--output", folder);
    assertThat(folder.resolve("customers/report.html")).exists();

    Path broken = Json.write(folder.resolve("customers.json"), "{");
    assertThat(crosscheck("run", broken, "--output", folder).exitCode()).isEqualTo(2);
    assertThat(folder.resolve("customers/report.html")).doesNotExist();
  }

  @Test
  void historyTellsAPartialScanFromAFullOne() throws IOException {
    Path keys = Files.writeString(folder.resolve("keys.csv"), "id\n1\n");
    crosscheck("run", job("orders", "`report`: {`reportTypes`: [`database`]}"), "--keys", keys);

    assertThat(crosscheck("history").out()).containsPattern("consistent +orders \\(keybased\\)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1;seven;|Line 3 of", "101,102,103;|a number or a list"})
  void aKeyFileThatCannotBeReadSaysWhere(String rows, String message) throws IOException {
    Path keys = Files.writeString(folder.resolve("keys.csv"), "id\n" + rows.replace(';', '\n'));

    Ended run = crosscheck("run", shop.resolve("jobs/orders.json"), "--keys", keys);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).contains(message);
  }

  @Test
  void noSpelledOutSecretIsShippedToKubernetes() {
    Path job =
        job(
            "orders",
            "`mode`: {`sparkConfig`: {`spark.hadoop.fs.s3a.secret.key`: `S3CRET`, `spark.x.token`: `ENV(T)`, `spark.kubernetes.driver.secretKeyRef.T`: `a:b`}}");

    Ended submit =
        crosscheck(
            "submit",
            job,
            "--output",
            folder,
            "--",
            "--master",
            "k8s://example.com",
            "--deploy-mode",
            "cluster");

    assertThat(submit.exitCode()).isEqualTo(2);
    assertThat(submit.err())
        .contains("spells out spark.hadoop.fs.s3a.secret.key, and")
        .doesNotContain("S3CRET");
  }

  @Test
  void aClustersEnvironmentStaysOutOfTheResult() {
    Path job =
        job(
            "customers",
            "`report`: {`reportTypes`: [`json`]}, `mode`: {`sparkConfig`: {`spark.executorEnv.DB`: `S3CRET`, `spark.x.db_pass`: `S3CRET`}}");

    assertThat(crosscheck("run", job).out())
        .contains("spark.executorEnv.DB")
        .doesNotContain("S3CRET");
  }

  @Test
  void planShowsPairsAndFaultsOfEveryJob() {
    Ended plan = crosscheck("plan", job("absent", "`name`: `a`"), shop.resolve("jobs/orders.json"));

    assertThat(plan.exitCode()).isEqualTo(2);
    assertThat(plan.out())
        .contains(
            "ERROR  a",
            "absent",
            "PLAN  orders",
            "SELECT",
            "fullscan by id",
            "paid_at",
            "1 of 2 jobs can run");
  }

  @Test
  void initAddsOnlyWhatIsMissing() throws IOException {
    Path mine = Files.move(job("orders", "`mode`: {}"), folder.resolve("customers.json"));
    String before = Files.readString(mine);

    Ended first = crosscheck("init", "--base", shop.resolve("base.json"), "--into", folder);
    Ended second = crosscheck("init", "--base", shop.resolve("base.json"), "--into", folder);

    assertThat(first.out()).contains("customers-2.json", "1 new");
    assertThat(second.out()).contains("0 new");
    assertThat(mine).hasContent(before);
    assertThat(crosscheck("run", folder.resolve("customers-2.json")).exitCode()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "'', Missing required subcommand",
    "histroy, Did you mean",
    "run, at least one job",
    "run a.json --parallel 0, --parallel is 0",
    "run a.json --max-lag 5, --max-lag: '5' is not a duration",
    "run a.json --resume, --resume needs",
    "run a.json --outptu x, --output",
    "submit a.json -- --deploy-mode cluster, add --output",
    "history --days 0, --days is 0"
  })
  void misuseIsExit2WithItsCause(String arguments, String cause) {
    Ended ended = crosscheck(arguments.isEmpty() ? new Object[0] : arguments.split(" "));

    assertThat(ended.exitCode()).isEqualTo(2);
    assertThat(ended.err()).contains(cause).doesNotContain("\tat ");
    assertThat(ended.out()).isEmpty();
  }

  @Test
  void progressGivesRowsRateAndTimeLeft() {
    assertThat(ProgressDisplay.describe("reading", 1_000_000, 4_000_000, Duration.ofSeconds(10)))
        .isEqualTo("reading, 1,000,000 of about 4,000,000 rows, 100,000 a second, 30 s left");
    assertThat(ProgressDisplay.describe("reading", 50, -1, Duration.ofSeconds(10)))
        .isEqualTo("reading, 50 rows, 5 a second");
  }

  private Path job(String table, String more) {
    return Json.write(
        folder.resolve(table + ".json"),
        "{`extends`: `%s`, `source`: {`table`: `%s`}, `target`: {`table`: `%2$s`}, %s}"
            .formatted(shop.resolve("base.json"), table, more));
  }

  private Ended crosscheck(Object... arguments) {
    return Hosts.execute(Map.of("CROSSCHECK_HOME", folder.resolve("home").toString()), arguments);
  }
}
