package dev.crosscheck.bootstrap;

import dev.crosscheck.application.run.FailureText;
import dev.crosscheck.bootstrap.command.Crosscheck;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.process.Logs;
import dev.crosscheck.domain.result.Verdict;

/** The entry point, under the launcher and under {@code spark-submit} alike. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    int exitCode = Verdict.ERROR.exitCode();
    Host host = Host.ofThisProcess();
    try {
      host.launcher().endWithIt();
      Logs.quiet(host);
      exitCode = Crosscheck.execute(host, args);
      host.launcher().reportExit(exitCode);
    } catch (RuntimeException | Error e) {
      // Left to the JVM, it would exit with 1, which means "inconsistent".
      host.terminal().warn(FailureText.describe(e));
      exitCode = Verdict.ERROR.exitCode();
    }
    // YARN counts a driver that calls exit as failed, even with 0.
    if (exitCode != 0 || !host.isYarnDriver()) {
      System.exit(exitCode);
    }
  }
}
