package dev.crosscheck.bootstrap.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import dagger.Binds;
import dagger.BindsInstance;
import dagger.Component;
import dagger.Module;
import dagger.Provides;
import dagger.multibindings.IntoMap;
import dagger.multibindings.StringKey;
import dev.crosscheck.application.check.TableCheck;
import dev.crosscheck.application.engine.InMemoryEngine;
import dev.crosscheck.application.engine.InMemoryTable;
import dev.crosscheck.application.report.FileStore;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.application.report.ResultStore;
import dev.crosscheck.application.run.Run;
import dev.crosscheck.application.run.RunListener;
import dev.crosscheck.application.run.RunOptions;
import dev.crosscheck.application.run.RunOutcome;
import dev.crosscheck.application.table.Datasource;
import dev.crosscheck.application.table.KeyFiles;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.bootstrap.Hosts;
import dev.crosscheck.bootstrap.Json;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType.Family;
import dev.crosscheck.domain.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.mockito.ArgumentCaptor;

/** Swaps every adapter, and runs a whole check from job file to reporter without Spark. */
class InMemoryGraphTest {
  public record Settings(String table) {}

  @Component(modules = InMemoryModule.class)
  interface Graph {
    Toolkit toolkit();

    @Component.Factory
    interface Factory {
      Graph create(
          @BindsInstance Host host,
          @BindsInstance Secrets secrets,
          @BindsInstance Reporter reporter);
    }
  }

  @Module
  interface InMemoryModule {
    @Provides
    static TableCheck tableCheck() {
      return new TableCheck(new InMemoryEngine(), mock(KeyFiles.class));
    }

    @Provides
    static FileStore files() {
      return mock(FileStore.class);
    }

    @Provides
    static ResultStore results() {
      return mock(ResultStore.class);
    }

    @Provides
    @IntoMap
    @StringKey("memory")
    static Datasource<?> memory() {
      return new Memory();
    }

    @Binds
    @IntoMap
    @StringKey("console")
    Reporter console(Reporter reporter);
  }

  @Test
  void runsAWholeCheck() {
    Reporter reporter = mock(Reporter.class);
    Toolkit toolkit =
        DaggerInMemoryGraphTest_Graph.factory()
            .create(Hosts.of(Map.of(), Map.of()), new Secrets(Map.of()), reporter)
            .toolkit();
    JobFile job =
        Json.job(
            """
            {`source`: {`datasourceType`: `memory`, `table`: `1:Ann 2:Bo 3:Cy`,
                        `translators`: [{`type`: `lowercase`, `columns`: [`name`]}]},
             `target`: {`datasourceType`: `memory`, `table`: `1:ann 2:bob 4:di`},
             `mode`: {`maxLag`: `0s`}}
            """);

    RunOutcome outcome =
        new Run(
                new RunOptions("r", "1", null, false, 1),
                RunListener.SILENT,
                UnaryOperator.identity())
            .execute(List.of(toolkit.queue(job, Instant.now())));

    ArgumentCaptor<CheckResult> result = ArgumentCaptor.forClass(CheckResult.class);
    verify(reporter).publish(result.capture(), any());
    assertThat(result.getValue().error()).isNull();
    assertThat(result.getValue().findings().counts()).isEqualTo(new Counts(1, 1, 1, 1, 0, 0));
    assertThat(outcome.exitCode()).isEqualTo(1);
  }

  /** A table's name spells its rows. */
  private static final class Memory implements Datasource<Settings> {
    @Override
    public Class<Settings> settingsType() {
      return Settings.class;
    }

    @Override
    public String label(Settings settings) {
      return "memory";
    }

    @Override
    public Table open(Settings settings) {
      List<Column> columns = List.of(Column.of("id", Family.TEXT), Column.of("name", Family.TEXT));
      return new InMemoryTable(
          new TableSchema("memory", columns, List.of("id"), false),
          Stream.of(settings.table().split(" "))
              .map(row -> Stream.of(row.split(":")).<Value>map(Value::text).toList())
              .toList());
    }

    @Override
    public List<String> listTables(Settings settings) {
      return List.of();
    }
  }
}
