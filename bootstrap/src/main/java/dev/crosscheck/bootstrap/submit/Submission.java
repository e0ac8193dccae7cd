package dev.crosscheck.bootstrap.submit;

import dev.crosscheck.application.report.FileStore;
import dev.crosscheck.application.run.RunOptions;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.process.TemporaryFolder;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs through the user's {@code spark-submit}: one application for each {@code sparkConfig},
 * in turn.
 */
public final class Submission {
  private static final int FAILED = Verdict.ERROR.exitCode();

  private final Host host;
  private final Consumer<String> warnings;
  private final SparkArguments arguments;
  private final Map<String, String> defaults;
  private @Nullable Process running;
  private boolean stopped;

  public Submission(Host host, Consumer<String> warnings, List<String> sparkArguments) {
    this.host = host;
    this.warnings = warnings;
    this.arguments = SparkArguments.parse(sparkArguments);
    this.defaults = arguments.defaults(host);
  }

  /** The settings by which this process finds the same output folder as the driver. */
  public Map<String, String> fileSettings(JobFile job) {
    Map<String, String> settings = new HashMap<>(defaults);
    settings.putAll(job.sparkConfig());
    settings.putAll(arguments.settings());
    settings.keySet().removeIf(name -> !name.startsWith("spark.hadoop."));
    return settings;
  }

  /** Whether the job's driver runs elsewhere, so that its reports do not appear here. */
  public boolean isClusterMode(JobFile job) {
    return new SparkCommand(job.sparkConfig(), arguments, defaults).isClusterMode();
  }

  /** Refuses what cannot be submitted safely, before any result is touched. */
  public void validate(List<JobFile> jobs, RunOptions options) {
    if (options.output() == null && jobs.stream().anyMatch(this::isClusterMode)) {
      throw new CheckException(
          "In cluster mode only the results tell the verdict; add --output with a folder that the driver and this machine both reach");
    }
    for (JobFile job : jobs) {
      List<String> secrets = LiteralSecrets.in(job.withoutReports("webhook"));
      if (!secrets.isEmpty()
          && new SparkCommand(job.sparkConfig(), arguments, defaults).leavesJobsBehind()) {
        throw new CheckException(
            "%s spells out %s, and on Kubernetes the jobs stay in Spark's upload folder; write each as ENV(...), FILE(...) or VAULT(...)"
                .formatted(job.path(), String.join(", ", secrets)));
      }
    }
  }

  /**
   * The highest exit code of the drivers, counting 2 for one that did not get to its end.
   *
   * @param results the output folder, or one that stands in for it
   */
  public int submit(
      List<JobFile> jobs, Function<JobFile, FileStore> stores, RunOptions options, String results) {
    SparkInstall spark = SparkInstall.find(host);
    Map<Map<String, String>, List<JobFile>> applications =
        jobs.stream()
            .collect(
                Collectors.groupingBy(
                    JobFile::sparkConfig, LinkedHashMap::new, Collectors.toList()));
    int worst = 0;
    for (List<JobFile> group : applications.values()) {
      try (TemporaryFolder staging = new TemporaryFolder()) {
        worst =
            Math.max(
                worst,
                submit(spark, group, stores.apply(group.get(0)), options, results, staging.path()));
      } catch (IOException e) {
        throw SparkInstall.cannotStart(spark.program(), e);
      } catch (CheckException e) {
        warnings.accept(String.valueOf(e.getMessage()));
        worst = FAILED;
      }
    }
    return worst;
  }

  private int submit(
      SparkInstall spark,
      List<JobFile> jobs,
      FileStore files,
      RunOptions given,
      String results,
      Path staging)
      throws IOException {
    SparkCommand command = new SparkCommand(jobs.get(0).sparkConfig(), arguments, defaults);
    // A standalone cluster's driver has a working folder of its own.
    boolean elsewhere = command.isClusterMode() && command.isStandalone();
    String output = given.output();
    RunOptions options = given.withOutput(elsewhere && output != null ? absolute(output) : output);
    String receipt =
        command.isClusterMode()
            ? options.folderOf(jobs.get(0).name()) + "/.receipt"
            : "file:" + staging.resolve("receipt");
    String token = UUID.randomUUID().toString();
    Parcel parcel =
        new Parcel(
            elsewhere ? jobs.stream().map(Submission::anchored).toList() : jobs,
            results,
            receipt,
            token);
    Path parcelFile = staging.resolve("crosscheck-jobs.json");
    parcel.write(parcelFile);
    int sparkCode = start(command.words(spark, parcelFile, options)).onExit().join().exitValue();
    return parcel
        .acknowledged(files)
        .orElseThrow(
            () ->
                new CheckException(
                    "spark-submit ended with code %s, but its driver did not finish %s; see Spark's messages%s"
                        .formatted(
                            sparkCode,
                            Words.some(jobs.stream().map(JobFile::name).toList(), 5),
                            command.isClusterMode()
                                ? " and the driver's log, and that this machine reaches --output"
                                : " above")));
  }

  private synchronized Process start(List<String> words) throws IOException {
    if (stopped) {
      throw CheckException.interrupted();
    }
    running = new ProcessBuilder(words).inheritIO().start();
    return running;
  }

  /** Passes a signal on to {@code spark-submit}, and submits no more. */
  public synchronized void stop() {
    stopped = true;
    if (running != null) {
      running.destroy();
    }
  }

  private static JobFile anchored(JobFile job) {
    String keys = job.content().at("/mode/searchKeyPath").asText("");
    return keys.isEmpty() ? job : job.with("mode", "searchKeyPath", absolute(keys));
  }

  private static String absolute(String path) {
    return path.matches("\\p{Alpha}[\\w+.-]*:/.*")
        ? path
        : Path.of(path).toAbsolutePath().toString();
  }
}
