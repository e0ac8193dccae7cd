package dev.crosscheck.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.application.run.FailureText;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.bootstrap.process.Host;
import dev.crosscheck.bootstrap.process.Version;
import dev.crosscheck.bootstrap.secret.Secrets;
import dev.crosscheck.bootstrap.wiring.Workspace;
import dev.crosscheck.domain.result.Verdict;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. */
@Command(
    name = "crosscheck",
    description =
        "Proves that a copy holds the same rows as its source, and says what differs and why.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      RunCommand.class,
      SubmitCommand.class,
      PlanCommand.class,
      InitCommand.class,
      HistoryCommand.class,
    },
    footer = {
      "",
      "Exit code: 0 consistent, 1 inconsistent, 2 could not check or deliver a report.",
      "For a command's options: crosscheck COMMAND --help"
    })
public final class Crosscheck {
  static final int FAILED = Verdict.ERROR.exitCode();

  final Host host;
  final Secrets secrets;

  /** What follows {@code submit}'s {@code --}. */
  final List<String> sparkArguments;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Shows the version.")
  boolean version;

  private Crosscheck(Host host, List<String> sparkArguments) {
    this.host = host;
    this.secrets = new Secrets(host.environment());
    this.sparkArguments = sparkArguments;
  }

  /** Runs a command, and returns its exit code. */
  public static int execute(Host host, String... arguments) {
    List<String> all = List.of(arguments);
    int end = all.indexOf("submit") == 0 && all.contains("--") ? all.indexOf("--") : all.size();
    Crosscheck root = new Crosscheck(host, all.subList(Math.min(end + 1, all.size()), all.size()));
    CommandLine line =
        new CommandLine(root)
            .setExpandAtFiles(false)
            .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
            .setOut(new PrintWriter(host.terminal().out(), true, UTF_8))
            .setErr(new PrintWriter(host.terminal().err(), true, UTF_8))
            .setParameterExceptionHandler((failure, given) -> root.misused(failure))
            .setExecutionExceptionHandler((failure, command, parsed) -> root.failed(failure));
    line.getCommandSpec().version("crosscheck " + Version.text());
    return line.execute(all.subList(0, end).toArray(String[]::new));
  }

  private int misused(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    host.terminal().warn(String.valueOf(failure.getMessage()));
    if (!UnmatchedArgumentException.printSuggestions(failure, command.getErr())) {
      command.usage(command.getErr());
    }
    return FAILED;
  }

  int failed(Throwable failure) {
    trace(failure);
    warn(FailureText.describe(failure));
    return FAILED;
  }

  void warn(String message) {
    host.terminal().warn(secrets.hide(message));
  }

  void trace(Throwable failure) {
    if (host.isDebugging()) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      host.terminal().err().print(secrets.hide(trace.toString()));
    }
  }

  Workspace workspace(List<JobFile> jobs) {
    return new Workspace(host, secrets, jobs, false);
  }
}
