package dev.crosscheck.application.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.engine.InMemoryEngine;
import dev.crosscheck.application.engine.InMemoryTable;
import dev.crosscheck.application.engine.Progress;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.table.Read;
import dev.crosscheck.application.table.Scan;
import dev.crosscheck.application.table.Selection;
import dev.crosscheck.application.table.Snapshot;
import dev.crosscheck.application.table.Table;
import dev.crosscheck.application.table.TableSize;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.job.Mode;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.plan.TableSchema;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.value.Column;
import dev.crosscheck.domain.value.ColumnType;
import dev.crosscheck.domain.value.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Whole checks of a changing source and a lagging copy, on a clock that the test turns. */
class RecheckTest {
  private static final int MAX_LAG = 64;
  private static final int KEYS = 30;
  private static final TableSchema SCHEMA =
      new TableSchema(
          "live t",
          Stream.of("id", "a", "b")
              .map(name -> Column.of(name, ColumnType.Family.INTEGER))
              .toList(),
          List.of("id"),
          false);

  /** A row's new state from some second on; a negative {@code a} deletes it. */
  private record Write(int second, int id, int a, int b) {
    Write delayedBy(int seconds) {
      return new Write(second + seconds, id, a, b);
    }
  }

  private record LiveTable(List<Write> writes, FakeClock clock) implements Table {
    @Override
    public TableSchema schema() {
      return SCHEMA;
    }

    @Override
    public TableSize size() {
      return new TableSize(KEYS, 24);
    }

    @Override
    public boolean evaluatesWhere() {
      return false;
    }

    @Override
    public Optional<Snapshot> snapshot() {
      return Optional.of(new Snapshot("1", false, List.of()));
    }

    @Override
    public Scan scan(Read read, Selection selection) {
      Map<Integer, Write> rows = new HashMap<>();
      writes.stream()
          .filter(w -> w.second() <= clock.now.getEpochSecond())
          .forEach(w -> rows.put(w.id(), w));
      List<List<Value>> live =
          rows.values().stream()
              .filter(row -> row.a() >= 0)
              .map(
                  row ->
                      IntStream.of(row.id(), row.a(), row.b())
                          .<Value>mapToObj(Value.Int::new)
                          .toList())
              .toList();
      return new InMemoryTable(SCHEMA, live).scan(read, selection);
    }

    @Override
    public List<String> explain(Read read) {
      return List.of();
    }
  }

  @Property(seed = "5", tries = 150)
  void aHealthyCopyIsNeverInconsistent(@ForAll long seed) {
    Random random = new Random(seed);
    List<Write> source = history(random);
    int lag = random.nextInt(MAX_LAG + 1);
    Counts counts =
        check(source, source.stream().map(write -> write.delayedBy(lag)).toList()).counts();
    assertThat(counts.mismatches()).isZero();
    assertThat(counts.total()).isPositive();
  }

  @Property(seed = "6", tries = 150)
  void aLostWriteIsNeverExcused(@ForAll long seed) {
    Random random = new Random(seed);
    List<Write> source = history(random);
    int lag = random.nextInt(MAX_LAG + 1);
    // Three more keys: the copy loses an insert, a delete, and one column of a row that stays hot.
    source.addAll(List.of(new Write(-500, 101, 1, 1), new Write(-500, 102, 0, 1)));
    List<Write> target =
        new ArrayList<>(source.stream().map(write -> write.delayedBy(lag)).toList());
    source.addAll(
        List.of(
            new Write(-random.nextInt(99), 100, 1, 1), new Write(-random.nextInt(99), 101, -1, 0)));
    for (int second = -200; second < 200; second += 1 + random.nextInt(40)) {
      source.add(new Write(second, 102, second + 1000, 2));
      target.add(new Write(second + lag, 102, second + 1000, 1));
    }
    Findings findings = check(source, target);
    assertThat(findings.samples())
        .extracting(s -> s.key().get("id"))
        .containsExactly("100", "101", "102");
    assertThat(findings.samples().get(2).columns()).contains("b");
  }

  @Test
  void stopsWaitingOnceEveryKeyAgrees() {
    Write insert = new Write(0, 1, 1, 1);
    Findings findings = check(List.of(insert), List.of(insert.delayedBy(3)));
    assertThat(findings.counts()).isEqualTo(new Counts(1, 0, 0, 0, 0, 0));
    assertThat(findings.coverage().waited()).hasSeconds(4);
    assertThat(findings.coverage().keysRechecked()).isEqualTo(1);
  }

  @Test
  void aStalledCopyIsNotInFlight() {
    List<Write> source =
        IntStream.range(-5, 100).mapToObj(s -> new Write(s, 1, s + 10, 0)).toList();
    assertThat(check(source, source.subList(0, 1)).counts())
        .isEqualTo(new Counts(0, 1, 0, 0, 0, 0));
  }

  @Test
  void aHotRowThatNeverShowsASeenVersionIsInFlight() {
    List<Write> source =
        IntStream.range(-50, 100).mapToObj(s -> new Write(s, 1, s + 100, 0)).toList();
    assertThat(check(source, source.stream().map(write -> write.delayedBy(7)).toList()).counts())
        .isEqualTo(new Counts(0, 0, 0, 0, 0, 1));
  }

  /**
   * Inserts, updates and a last delete. No value comes back, as a look could not tell it had left.
   */
  private static List<Write> history(Random random) {
    List<Write> writes = new ArrayList<>();
    for (int id = 0; id < KEYS; id++) {
      int a = 0;
      int b = 0;
      int pace = 1 + random.nextInt(150);
      for (int second = random.nextInt(300) - 250;
          second < 100 && a >= 0;
          second += 1 + random.nextInt(pace)) {
        a = random.nextInt(30) == 0 ? -1 : a + random.nextInt(2);
        b += random.nextInt(2);
        writes.add(new Write(second, id, a, b));
      }
    }
    return writes;
  }

  private static Findings check(List<Write> source, List<Write> target) {
    FakeClock clock = new FakeClock();
    Job job =
        new Job(
            "t",
            Side.of(new LiveTable(source, clock), SideSettings.DEFAULTS),
            Side.of(new LiveTable(target, clock), SideSettings.DEFAULTS),
            CompareSettings.DEFAULTS,
            new Mode(new Scope.AllRows(), Duration.ofSeconds(MAX_LAG), null, null),
            Disclosure.DEFAULTS);
    return new TableCheck(new InMemoryEngine())
        .run(job, new CheckContext(Progress.SILENT, clock, null));
  }
}
