package dev.crosscheck.report.json;

import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.report.text.Output;
import java.io.PrintStream;
import java.util.List;

/** Prints each result as one line of JSON. */
public final class JsonReporter implements Reporter {
  private final Output output;

  public JsonReporter(PrintStream out) {
    this.output = new Output(out);
  }

  @Override
  public void publish(CheckResult result, Destination destination) {
    output.print(List.of(ResultWriter.oneLine(result)));
  }
}
