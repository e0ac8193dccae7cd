package dev.crosscheck.soak;

import dev.crosscheck.testing.MySqlServer;
import dev.crosscheck.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.hadoop.HadoopCatalog;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Healthy copies of a busy table must always pass, and damaged ones must show every fault. */
@Command(
    name = "scripts/soak",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Checks the copies that a real Debezium pipeline keeps of a busy MySQL table.")
public final class Soak implements Callable<Integer> {
  private static final int FEWEST_ROWS = 1000;

  @Option(names = "--rows", description = "Rows in the table at first.")
  private int rows = 1_000_000;

  @Option(names = "--checks", description = "Checks of each healthy copy.")
  private int checkCount = 20;

  @Option(names = "--overlap", description = "Checks that run at once.")
  private int overlap = 5;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Soak()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    if (rows < FEWEST_ROWS || checkCount < 1 || overlap < 1) {
      System.err.println("--rows must be at least 1000, and --checks and --overlap at least 1");
      return 2;
    }
    Path folder = Files.createTempDirectory(Tools.projectRoot().resolve("soak/target"), "run-");
    System.out.println("Copies and reports go to " + folder);
    Path warehouse = folder.resolve("warehouse");
    Map<Long, Fault> faults = Fault.spreadOver(rows);
    Judge judge = new Judge();
    try (MySqlServer source = MySqlServer.start("--log-bin=binlog", "--default-time-zone=+00:00");
        Workload workload = new Workload(source, rows, faults);
        HadoopCatalog catalog = new HadoopCatalog(new Configuration(), warehouse.toString());
        Pipeline pipeline =
            new Pipeline(source, List.of(new ChangeLogCopy(catalog), new UpsertCopy(catalog)))) {
      Checks checks = new Checks(folder, source, warehouse);
      pipeline.awaitSteadyState();
      Instant start = Instant.now();
      long changes = workload.changes();
      int commits = pipeline.streamingCommits();

      checkHealthyCopies(checks, judge);
      pipeline.plant(faults);
      workload.changeFaultyKeys();
      pipeline.awaitCommittedFaults();
      judge.faulty(checks.run("faults"), faults);

      judge.load(
          workload.changes() - changes,
          pipeline.streamingCommits() - commits,
          Duration.between(start, Instant.now()));
    }
    judge.failures().forEach(failure -> System.out.println("FAILED: " + failure));
    System.out.println(judge.failures().isEmpty() ? "The soak passed." : "The soak failed.");
    return judge.failures().isEmpty() ? 0 : 1;
  }

  private void checkHealthyCopies(Checks checks, Judge judge)
      throws InterruptedException, ExecutionException {
    ExecutorService launchers = Executors.newFixedThreadPool(overlap);
    try {
      List<Future<Checks.Run>> runs =
          IntStream.rangeClosed(1, checkCount)
              .mapToObj(n -> launchers.submit(() -> checks.run("check-" + n)))
              .toList();
      for (Future<Checks.Run> run : runs) {
        judge.healthy(run.get());
      }
    } finally {
      launchers.shutdownNow();
    }
  }
}
