package dev.crosscheck.report.text;

import dev.crosscheck.domain.error.CheckException;
import java.io.PrintStream;
import java.util.List;

/** A stream that several jobs print to at once. */
public final class Output {
  private final PrintStream out;

  public Output(PrintStream out) {
    this.out = out;
  }

  /** Prints lines together, so that no other thread's come between them. */
  public void print(List<String> lines) {
    StringBuilder block = new StringBuilder();
    lines.forEach(line -> block.append(Words.printable(line).stripTrailing()).append('\n'));
    out.print(block.toString());
    // A PrintStream keeps its failures to itself; asking also flushes it.
    if (out.checkError()) {
      throw new CheckException(
          "The report could not be written to standard output; see that its pipe is open and its"
              + " disk is not full");
    }
  }
}
