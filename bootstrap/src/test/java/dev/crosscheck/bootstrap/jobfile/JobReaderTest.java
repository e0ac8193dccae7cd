package dev.crosscheck.bootstrap.jobfile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.run.LoadedJob;
import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.bootstrap.Json;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.job.Mode;
import dev.crosscheck.domain.job.Pipeline;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.job.SoftDelete;
import dev.crosscheck.domain.job.Tolerance;
import dev.crosscheck.domain.job.TranslatorSetting;
import dev.crosscheck.domain.job.TranslatorSetting.ZeroDate;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobReaderTest {
  private static final Instant NOW = Instant.parse("2024-03-02T00:00:00Z");
  private static final String SIDES =
      "{`source`: {`datasourceType`: `fake`, `table`: `s`}, `target`: {`datasourceType`: `fake`, `table`: `t`}}";

  public record Pace(Long rows, Duration pause) {}

  public record Settings(
      String table,
      String host,
      Integer port,
      Secret password,
      Map<String, Secret> properties,
      Pace pace) {}

  private final List<Settings> opened = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void fillsInEveryDefault() {
    LoadedJob loaded =
        read(
            "{`source`: {`where`: ``, `pkColumns`: null}, `mode`: {`maxLag`: `auto`}, `report`: ``}");

    Job job = loaded.jobOrThrow();
    assertThat(job.source().settings()).isEqualTo(SideSettings.DEFAULTS);
    assertThat(job.mode()).isEqualTo(Mode.DEFAULTS);
    assertThat(job.disclosure()).isEqualTo(Disclosure.DEFAULTS);
    assertThat(loaded.report().types()).containsExactly("console");
  }

  @Test
  void readsEverySetting() {
    Job job =
        read("""
            {`source`: {`pkColumns`: [], `keyColumn`: `k`, `excludedColumns`: `memo`, `where`: `a > 1`,
               `softDelete`: {`column`: `op`, `values`: [`D`, true, 1]}, `latestBy`: [`_cdc.offset`],
               `pipeline`: `Flink-CDC`, `customSchema`: `a INT`,
               `translators`: [`json`, `zeroDate`, {`type`: `mask`, `columns`: [`p`], `keepLast`: `2`},
                 {`type`: `hash`, `columns`: [`e`], `salt`: `pepper`},
                 {`type`: `timezone`, `columns`: [`at`], `zone`: `asia/seoul`}]},
             `compare`: {`columnMapping`: {`a`: `b`}, `tolerances`: {`a`: {`absolute`: 0.01}}},
             `mode`: {`scanType`: `INCREMENTAL`, `changedColumn`: `at`, `since`: `24h`, `maxLag`: `2m`,
               `maxInFlight`: 5, `timeout`: `1h`},
             `report`: {`sampleSize`: 7, `showKeys`: false, `showValues`: `true`}}
            """)
            .jobOrThrow();

    List<TranslatorSetting> translators =
        List.of(
            new TranslatorSetting(List.of(), new TranslatorSetting.Json()),
            new TranslatorSetting(List.of(), new ZeroDate(ZeroDate.As.NULL)),
            new TranslatorSetting(List.of("p"), new TranslatorSetting.Mask(0, 2, "*")),
            new TranslatorSetting(
                List.of("e"), new TranslatorSetting.Hash("SHA-256", new Secret("pepper"))),
            new TranslatorSetting(
                List.of("at"), new TranslatorSetting.Timezone(ZoneId.of("Asia/Seoul"))));
    SoftDelete deletes = new SoftDelete("op", List.of("D", "true", "1"));
    assertThat(job.source().settings())
        .isEqualTo(
            new SideSettings(
                List.of(),
                "k",
                List.of("memo"),
                translators,
                "a > 1",
                deletes,
                List.of("_cdc.offset"),
                Pipeline.FLINK_CDC,
                "a INT"));
    assertThat(job.compare())
        .isEqualTo(
            new CompareSettings(
                Map.of("a", "b"), Map.of("a", new Tolerance(new BigDecimal("0.01"), null))));
    Scope scope = new Scope.ChangedSince("at", Instant.parse("2024-03-01T00:00:00Z"));
    assertThat(job.mode())
        .isEqualTo(new Mode(scope, Duration.ofMinutes(2), 5L, Duration.ofHours(1)));
    assertThat(job.disclosure()).isEqualTo(new Disclosure(7, false, true));
  }

  @Test
  void mergesEachShardOverItsSide() {
    Job job =
        read("""
            {`source`: {`table`: ``, `host`: `a`, `password`: `pw`, `pace`: {`rows`: 9},
              `shards`: [{`table`: `t0`}, {`table`: `t1`, `host`: `b`, `pace`: {`pause`: `1s`}}]}}
            """)
            .jobOrThrow();

    assertThat(job.source().shards()).map(Supplier::get).hasSize(2);

    assertThat(opened)
        .containsExactly(
            new Settings("t0", "a", null, new Secret("pw"), null, new Pace(9L, null)),
            new Settings(
                "t1", "b", null, new Secret("pw"), null, new Pace(9L, Duration.ofSeconds(1))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {`source`: {`excludeColumns`: []}}                  | source.excludeColumns: unknown field; did you mean 'excludedColumns'?
          {`Mode`: {}}                                        | Mode: unknown field; did you mean 'mode'?
          {`source`: {`pace`: {`row`: 1}}}                    | source.pace.row: unknown field; did you mean 'rows'?
          {`source`: {`datasourceType`: `fak`}}               | source.datasourceType: 'fak' is unknown; did you mean 'fake'?
          {`target`: ``}                                      | target is missing
          {`target`: [1]}                                     | target: must be an object
          {`source`: {`table`: ``}}                           | source.table is missing
          {`source`: {`port`: 1.5}}                           | source.port: '1.5' is not a whole number
          {`source`: {`port`: `1.000`}}                       | source.port: '1.000' is not a whole number
          {`source`: {`port`: `1e999999999`}}                 | source.port: '1e999999999' is not a number
          {`source`: {`pkColumns`: [[`a`]]}}                  | source.pkColumns: must be a list of texts
          {`source`: {`password`: `ENV(NONE)`}}               | source.password: the environment variable NONE is not set
          {`source`: {`shards`: []}}                          | source.shards: must list at least one
          {`source`: {`shards`: [{}, {`table`: `s`}]}}        | source.shards[1]: names the same table
          {`source`: {`shards`: [{`where`: `a`}]}}            | source.shards[0].where: unknown field
          {`source`: {`port`: `x`, `shards`: [{}, {}]}}       | source.port: 'x' is not a number
          {`source`: {`translators`: [`hash`]}}               | source.translators[0].columns: name the columns
          {`source`: {`translators`: [{`type`: `json`, `salt`: `s`}]}} | source.translators[0].salt: unknown field
          {`source`: {`translators`: [{`type`: `timezone`, `columns`: `a`}]}} | source.translators[0].zone is missing
          {`compare`: {`tolerances`: {`a`: {}}}}              | compare.tolerances.a: A tolerance has either
          {`compare`: {`tolerances`: {`a`: 0.1}}}             | compare.tolerances.a: must be an object
          {`mode`: {`limitNumber`: 5}}                        | mode.scanType is missing
          {`mode`: {`scanType`: `keybased`}}                  | mode.searchKeyPath is missing
          {`mode`: {`scanType`: `limit`, `limitNumber`: 1000001}} | mode.limitNumber is 1000001
          {`mode`: {`maxLag`: 30}}                            | mode.maxLag: '30' is not a duration
          {`report`: {`reportTypes`: [`webhok`]}}             | report.reportTypes: 'webhok' is unknown; did you mean 'webhook'?
          {`report`: {`showKeys`: `no`}}                      | report.showKeys: 'no' is unknown
          """)
  void namesAFaultOnce(String override, String message) {
    LoadedJob loaded = read(override);

    assertThat(loaded.job()).isNull();
    assertThat(loaded.faults()).singleElement().asString().startsWith(message);
  }

  @Test
  void namesAllFaultsAtOnceAndStillKnowsWhereToReportThem() {
    environment.put("CROSSCHECK_WEBHOOK_URL", "https://hooks.example.com/a");
    LoadedJob loaded =
        read(
            """
            {`source`: {`port`: `x`}, `target`: {`hots`: `h`}, `mode`: {`timeout`: `soon`},
             `report`: {`reportTypes`: [`webhook`, `database`], `database`: {`url`: `ENV(NONE)`}}}
            """);

    assertThat(loaded.faults()).hasSize(4);
    assertThat(loaded.report().types()).containsExactly("webhook");
    assertThat(loaded.report().webhook().url())
        .isEqualTo(new Secret("https://hooks.example.com/a"));
  }

  @Test
  void theEffectiveJobHoldsNoSecretEvenAMisplacedOne() {
    String effective =
        read("""
            {`source`: {`password`: `S3CRET`, `pasword`: `S3CRET`, `host`: {`x`: `S3CRET`}, `excludedColumns`: [`memo`],
               `translators`: [{`type`: `hash`, `columns`: [`e`], `salt`: `S3CRET`}],
               `properties`: {`type`: `rest`, `uri`: `http://S3CRET`, `credential`: `S3CRET`, `warehouse`: `s3a://k:S3CRET@b`}},
             `target`: {`shards`: [{`password`: `S3CRET`}]},
             `mode`: {`sparkConfig`: {`spark.executor.cores`: 4, `spark.hadoop.fs.s3a.secret.key`: `S3CRET`,
               `spark.executor.extraJavaOptions`: `-Dpin=S3CRET`}},
             `report`: {`database`: {`url`: `S3CRET`, `password`: `S3CRET`}, `webhook`: {`url`: `S3CRET`}}}
            """)
            .jobJson();

    assertThat(effective)
        .doesNotContain("S3CRET")
        .contains("memo", "\"type\":\"rest\"", "\"spark.executor.cores\":4");
  }

  private LoadedJob read(String override) {
    ObjectNode content = Bases.merge(Json.parse(SIDES), Json.parse(override));
    JobReader reader =
        new JobReader(
            Map.of("fake", Fake::new),
            Set.of("console", "database", "webhook"),
            environment,
            new Secrets(environment));
    return reader.read(new JobFile("job", "job.json", content, List.of()), NOW);
  }

  private final class Fake implements Datasource<Settings> {
    @Override
    public Class<Settings> settingsType() {
      return Settings.class;
    }

    @Override
    public String label(Settings settings) {
      return settings.table();
    }

    @Override
    public Table open(Settings settings) {
      opened.add(settings);
      return null;
    }

    @Override
    public List<String> listTables(Settings settings) {
      return List.of();
    }
  }
}
