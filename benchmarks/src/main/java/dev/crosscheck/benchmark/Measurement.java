package dev.crosscheck.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What one whole process cost, by GNU time, and what the database server spent meanwhile. */
record Measurement(
    int exitCode, double seconds, double cpuSeconds, long peakMebibytes, double serverCpuSeconds) {
  private static final double TICKS_PER_SECOND = 100;

  /** Runs the command, with its output in the log. */
  static Measurement of(ProcessBuilder command, Path log, ProcessHandle server)
      throws IOException, InterruptedException {
    Path report = Path.of(log + ".time");
    List<String> timed =
        new ArrayList<>(List.of("time", "--quiet", "--format=%e %U %S %M", "--output=" + report));
    timed.addAll(command.command());
    double serverBefore = cpuSeconds(server);
    int exitCode =
        command
            .command(timed)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    double serverCpu = cpuSeconds(server) - serverBefore;
    String[] figures = Files.readString(report).strip().split(" ", -1);
    return new Measurement(
        exitCode,
        Double.parseDouble(figures[0]),
        Double.parseDouble(figures[1]) + Double.parseDouble(figures[2]),
        Long.parseLong(figures[3]) / 1024,
        serverCpu);
  }

  /** With its children, living or ended: PostgreSQL has one for each connection. */
  private static double cpuSeconds(ProcessHandle process) throws IOException {
    double living =
        process
            .children()
            .flatMap(child -> child.info().totalCpuDuration().stream())
            .mapToDouble(duration -> duration.toMillis() / 1000.0)
            .sum();
    String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "stat"));
    String[] afterName = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
    // utime, stime, cutime and cstime in proc(5).
    long ticks = List.of(afterName).subList(11, 15).stream().mapToLong(Long::parseLong).sum();
    return living + ticks / TICKS_PER_SECOND;
  }
}
