package dev.crosscheck.application.run;

import static org.mockito.Mockito.mock;

import dev.crosscheck.application.check.CheckContext;
import dev.crosscheck.application.job.Job;
import dev.crosscheck.application.job.ReportSettings;
import dev.crosscheck.application.job.Side;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.application.report.ResultStore;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.CompareSettings;
import dev.crosscheck.domain.job.Disclosure;
import dev.crosscheck.domain.job.Mode;
import dev.crosscheck.domain.job.Scope;
import dev.crosscheck.domain.job.SideSettings;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.domain.result.Coverage;
import dev.crosscheck.domain.result.Findings;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.result.Sample;
import dev.crosscheck.domain.result.SchemaDifference;
import dev.crosscheck.domain.result.SideSummary;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Adapters whose checks are scripted by job name, and whose results stay in a map. */
final class FakeAdapters implements Adapters, ResultStore {
  final Map<String, CheckResult> saved = new ConcurrentHashMap<>();
  final Map<String, Reporter> reporters = new ConcurrentHashMap<>();
  final List<String> checked = new CopyOnWriteArrayList<>();
  final Set<String> unwritable = new HashSet<>();
  private final Map<String, Function<CheckContext, Findings>> checks = new HashMap<>();

  static Findings findings(long different) {
    SideSummary side = new SideSummary("t", 10, null, null, 1, Duration.ZERO, Duration.ZERO);
    return new Findings(
        side,
        side,
        new Coverage(List.of("id"), 2, List.of(), null, null, Duration.ZERO, Duration.ZERO, 0),
        new Counts(10 - different, different, 0, 0, 0, 0),
        List.of(),
        new SchemaDifference(List.of(), List.of()),
        different == 0
            ? List.of()
            : List.of(new Sample(Map.of("id", "1"), Kind.DIFFERENT, List.of("v"), List.of())),
        List.of(),
        List.of(),
        null);
  }

  QueuedJob job(String name, Function<CheckContext, Findings> check, String... reportTypes) {
    return job(name, null, check, reportTypes);
  }

  QueuedJob job(
      String name,
      Duration timeout,
      Function<CheckContext, Findings> check,
      String... reportTypes) {
    checks.put(name, check);
    Side side = new Side("t", List.of(), SideSettings.DEFAULTS);
    Mode mode = new Mode(new Scope.AllRows(), null, null, timeout);
    Job job = new Job(name, side, side, CompareSettings.DEFAULTS, mode, Disclosure.DEFAULTS);
    ReportSettings report =
        new ReportSettings(
            List.of(reportTypes),
            new ReportSettings.Database(null, null, null),
            new ReportSettings.Webhook(null, ReportSettings.On.FAILURE));
    return new QueuedJob(
        name, "jobs/" + name + ".json", () -> new LoadedJob(job, List.of(), report, "{}"), this);
  }

  @Override
  public Findings check(Job job, CheckContext context) {
    checked.add(job.name());
    return checks.get(job.name()).apply(context);
  }

  @Override
  public ResultStore results() {
    return this;
  }

  @Override
  public Reporter reporter(String type) {
    return reporters.computeIfAbsent(type, unused -> mock(Reporter.class));
  }

  @Override
  public Collection<Reporter> allReporters() {
    return reporters.values();
  }

  @Override
  public void save(CheckResult result, String folder) {
    if (unwritable.contains(folder)) {
      throw new CheckException("Cannot write " + folder);
    }
    saved.put(folder, result);
  }

  @Override
  public Optional<CheckResult> load(String folder) {
    return Optional.ofNullable(saved.get(folder));
  }
}
