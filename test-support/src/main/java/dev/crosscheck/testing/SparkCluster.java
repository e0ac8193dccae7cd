package dev.crosscheck.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real standalone Spark cluster on loopback: a master, and a worker that starts executors. */
public final class SparkCluster implements AutoCloseable {
  private final Path home;
  private final Daemon master;
  private final ServerProcess worker;

  /** Takes {@code 3.5} or {@code 4.1}. */
  public SparkCluster(String version) {
    home = home(version);
    master = new Daemon("master.Master", "I have been elected leader", List.of());
    master.launch();
    worker = addWorker(ServerProcess.HOST);
  }

  /** Starts a worker under a name of the loopback address. The caller closes it. */
  public ServerProcess addWorker(String host) {
    // Room for a driver and two executors.
    Daemon added =
        new Daemon(
            "worker.Worker",
            "Successfully registered with master",
            List.of(
                "--host", host, "--cores", "3", "--memory", "16g", "--work-dir", "work", url()));
    added.launch();
    return added;
  }

  /** The SPARK_HOME of a version, installed first if need be. */
  public static Path home(String version) {
    return Tools.home("spark-" + version).resolve("pyspark");
  }

  public String url() {
    return "spark://" + ServerProcess.HOST + ":" + master.port();
  }

  /** What {@code spark-submit} and {@code crosscheck submit} need in their environment. */
  public Map<String, String> environment() {
    return Map.of("SPARK_HOME", home.toString(), "SPARK_LOCAL_IP", ServerProcess.HOST);
  }

  /** Options of {@code spark-submit} for two small executors; the mode is client or cluster. */
  public List<String> submitOptions(String deployMode) {
    List<String> options = new ArrayList<>(List.of("--master", url(), "--deploy-mode", deployMode));
    for (String setting :
        List.of(
            "spark.ui.enabled=false",
            "spark.master.rest.enabled=false",
            "spark.cores.max=2",
            "spark.executor.cores=1",
            "spark.executor.memory=768m",
            "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")) {
      options.addAll(List.of("--conf", setting));
    }
    return options;
  }

  /** The drivers and executors that are running now. */
  public List<ProcessHandle> processes() {
    return worker.process().descendants().toList();
  }

  public List<ProcessHandle> executors() {
    return processes().stream()
        .filter(process -> process.info().commandLine().orElse("").contains("ExecutorBackend"))
        .toList();
  }

  /** Holds the worker's log, and under {@code work} those of its drivers and executors. */
  public Path logs() {
    return worker.folder();
  }

  @Override
  public void close() {
    processes().forEach(ProcessHandle::destroyForcibly);
    worker.close();
    master.close();
  }

  private final class Daemon extends ServerProcess {
    private final String mainClass;
    private final String readyLine;
    private final List<String> arguments;

    Daemon(String mainClass, String readyLine, List<String> arguments) {
      super("spark");
      this.mainClass = mainClass;
      this.readyLine = readyLine;
      this.arguments = arguments;
    }

    @Override
    protected List<String> command() {
      List<String> command = new ArrayList<>(List.of("env"));
      environment().forEach((name, value) -> command.add(name + "=" + value));
      command.addAll(
          List.of(
              "SPARK_DAEMON_JAVA_OPTS=-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false",
              home.resolve("bin/spark-class").toString(),
              "org.apache.spark.deploy." + mainClass,
              "--host",
              HOST,
              "--port",
              String.valueOf(port()),
              "--webui-port",
              "0"));
      command.addAll(arguments);
      return command;
    }

    @Override
    protected void probe() throws IOException {
      if (!Files.readString(folder().resolve("server.log")).contains(readyLine)) {
        throw new IOException(mainClass + " is not ready");
      }
    }
  }
}
