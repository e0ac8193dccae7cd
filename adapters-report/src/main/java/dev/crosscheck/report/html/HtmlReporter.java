package dev.crosscheck.report.html;

import dev.crosscheck.application.report.Destination;
import dev.crosscheck.application.report.FileStore;
import dev.crosscheck.application.report.Reporter;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;

/** Writes each result as {@code report.html}, beside its {@code result.json}. */
public final class HtmlReporter implements Reporter {
  private static final String FILE = "/report.html";

  private final FileStore files;

  public HtmlReporter(FileStore files) {
    this.files = files;
  }

  @Override
  public void withdraw(String folder) {
    files.delete(folder + FILE);
  }

  @Override
  public void verify(Destination destination) {
    folder(destination);
  }

  @Override
  public void publish(CheckResult result, Destination destination) {
    files.write(folder(destination) + FILE, ResultPage.render(result));
  }

  private static String folder(Destination destination) {
    if (destination.folder() == null) {
      throw new CheckException(
          "report.reportTypes has html, which writes a file; pass --output DIR");
    }
    return destination.folder();
  }
}
