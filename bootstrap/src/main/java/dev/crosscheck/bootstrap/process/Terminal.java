package dev.crosscheck.bootstrap.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.crosscheck.report.text.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.stream.Collectors;

/** Standard output for results and standard error for the rest, both in UTF-8 in every locale. */
public final class Terminal {
  private static final String ERASE_LINE = "\r\033[K";
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final PrintStream out;
  private final PrintStream err;
  private final PrintStream screen;
  private final boolean interactive;
  private boolean statusShown;

  /** Interactive means that standard error is a terminal, on which a line can be redrawn. */
  public Terminal(OutputStream out, OutputStream err, boolean interactive) {
    this.out = new PrintStream(new BelowStatus(out), true, UTF_8);
    this.err = new PrintStream(new BelowStatus(err), true, UTF_8);
    this.screen = new PrintStream(err, true, UTF_8);
    this.interactive = interactive;
  }

  public PrintStream out() {
    return out;
  }

  public PrintStream err() {
    return err;
  }

  public boolean isInteractive() {
    return interactive;
  }

  /** Prints a message on standard error. Names in it cannot move the cursor. */
  public void warn(String message) {
    err.print(
        message
            .lines()
            .map(Words::printable)
            .collect(Collectors.joining("\n  ", "crosscheck: ", "\n")));
  }

  /** Shows a line that the next status or any other output replaces; an empty one shows none. */
  public synchronized void status(String line) {
    if (statusShown || !line.isEmpty()) {
      screen.print(ERASE_LINE + (line.isEmpty() ? "" : WRAP_OFF + Words.printable(line) + WRAP_ON));
      statusShown = !line.isEmpty();
    }
  }

  private final class BelowStatus extends OutputStream {
    private final OutputStream stream;

    BelowStatus(OutputStream stream) {
      this.stream = stream;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      synchronized (Terminal.this) {
        status("");
        stream.write(bytes, offset, length);
      }
    }
  }
}
