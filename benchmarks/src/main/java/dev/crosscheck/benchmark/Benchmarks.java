package dev.crosscheck.benchmark;

import static java.util.stream.Collectors.joining;

import dev.crosscheck.benchmark.Case.Work;
import dev.crosscheck.benchmark.Case.Yardstick;
import dev.crosscheck.benchmark.Trial.WrongResultException;
import dev.crosscheck.benchmark.store.OutOfTimeException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Times Crosscheck beside the usual Spark job, and prints a Markdown table.")
public final class Benchmarks implements Callable<Integer> {
  private enum Part {
    DATA,
    CROSSCHECK,
    BASELINE
  }

  @Parameters(paramLabel = "CASE", description = "Names from docs/benchmarks.md, or all.")
  private List<String> names = List.of("reference");

  @Option(names = "--only", description = "Do one part: data, crosscheck or baseline.")
  private @Nullable Part only;

  @Option(names = "--via", split = ",", description = "Any of launcher, spark, submit and library.")
  private List<Via> interfaces = new ArrayList<>(List.of(Via.LAUNCHER));

  @Option(names = "--scale", description = "Multiplies the rows; for fleet, the tables.")
  private double scale = 1;

  @Option(names = "--folder", description = "Keeps the data, and each case's last run.")
  private Path folder =
      Path.of(System.getenv().getOrDefault("TMPDIR", "/var/tmp"), "crosscheck-benchmarks");

  @Option(names = "--jvm-options", description = "Added to Crosscheck's JVM, as for a profiler.")
  private String jvmOptions = "";

  @Option(names = "--load-seconds", description = "Stop loading after this long; a rerun goes on.")
  private int loadSeconds = 86_400;

  private final Map<Work, Measurement> baselines = new HashMap<>();
  private final Map<Case, Measurement> checks = new HashMap<>();

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    folder = folder.toAbsolutePath();
    List<Case> all = Case.all(folder, scale);
    List<Case> chosen =
        names.contains("all") ? all : names.stream().map(name -> named(name, all)).toList();
    Case reference = all.get(0);
    Instant deadline = Instant.now().plusSeconds(loadSeconds);
    try {
      for (Case each : chosen) {
        prepare(each, deadline);
        if (only == null && each.yardstick() == Yardstick.REFERENCE) {
          prepare(reference, deadline);
        }
      }
    } catch (OutOfTimeException e) {
      System.err.println(e.getMessage());
      return 3;
    }
    return only == Part.DATA ? 0 : measure(chosen, reference);
  }

  private Case named(String name, List<Case> all) {
    return all.stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new CommandLine.ParameterException(
                    new CommandLine(new Benchmarks()),
                    "No case '"
                        + name
                        + "'; there are "
                        + all.stream().map(Case::name).collect(joining(", "))));
  }

  private static void prepare(Case subject, Instant deadline) throws Exception {
    Work work = subject.work();
    System.err.println("Data for " + subject.name() + ": " + work.data().folder());
    work.data().prepare(work.copy(), work.scan(), deadline);
  }

  private int measure(List<Case> chosen, Case reference) throws Exception {
    if (only != Part.BASELINE) {
      Commands.buildCrosscheck();
    }
    System.out.println(ResultRow.header(interfaces));
    int exitCode = 0;
    for (Case each : chosen) {
      try {
        Map<Via, Measurement> times = new EnumMap<>(Via.class);
        for (Via via : interfaces) {
          if (only != Part.BASELINE && each.runsVia(via)) {
            times.put(via, crosscheck(each, via));
          }
        }
        System.out.println(
            new ResultRow(each, interfaces, times, yardstick(each, reference)).markdown());
      } catch (WrongResultException e) {
        System.err.println("FAILED " + each.name() + ": " + e.getMessage());
        exitCode = 1;
      }
    }
    return exitCode;
  }

  private Measurement crosscheck(Case subject, Via via) throws Exception {
    Measurement measurement = trial(subject).crosscheck(via, jvmOptions);
    checks.putIfAbsent(subject, measurement);
    return measurement;
  }

  /** Each yardstick is measured once in a run, however many cases use it. */
  private @Nullable Measurement yardstick(Case subject, Case reference) throws Exception {
    if (subject.yardstick() == Yardstick.REFERENCE) {
      return only == null && !checks.containsKey(reference)
          ? crosscheck(reference, interfaces.get(0))
          : checks.get(reference);
    }
    if (only != Part.CROSSCHECK && !baselines.containsKey(subject.work())) {
      baselines.put(subject.work(), trial(subject).baseline());
    }
    return baselines.get(subject.work());
  }

  private Trial trial(Case subject) {
    return new Trial(subject, folder.resolve("runs"));
  }
}
