package dev.crosscheck.spark.iceberg;

import dev.crosscheck.application.secret.Scrubber;
import dev.crosscheck.domain.error.CheckException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.regex.Pattern;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.relocated.com.google.common.base.Throwables;

/** Words a table's failures for the user, without its secrets or its values. */
record IcebergFailures(String label, Scrubber secrets) implements Serializable {
  private static final Pattern PARTITION_VALUE = Pattern.compile("(?<=/)([^/= ]+)=[^/]*(?=/)");
  private static final int LONGEST_CAUSE = 400;
  private static final String MAYBE_EXPIRED =
      "If its snapshot expired during the check, run again and keep snapshots for longer than a"
          + " check takes; otherwise the table has lost a file";

  CheckException ofCatalog(Throwable e) {
    if (Throwables.getRootCause(e) instanceof ClassNotFoundException missing) {
      return word(e, "needs " + missing.getMessage() + ". Add the jar that holds that class");
    }
    return word(e, "cannot be loaded: " + causes(e) + ". Check the catalog's properties");
  }

  CheckException ofMetadata(Throwable e) {
    boolean missing =
        Throwables.getCausalChain(e).stream()
            .anyMatch(c -> c instanceof NotFoundException || c instanceof FileNotFoundException);
    return word(e, "cannot be planned: " + causes(e) + (missing ? ". " + MAYBE_EXPIRED : ""));
  }

  /** Looks at the file afresh, since a reader's own complaint seldom names the cause. */
  CheckException ofFile(StoredFile file, FileIO io, Throwable e) {
    if (e instanceof CheckException || isInterruption(e)) {
      return word(e, "");
    }
    String unreadable = "cannot read " + file.location() + ": ";
    try {
      InputFile stored = io.newInputFile(file.location());
      if (!stored.exists()) {
        return word(e, "lacks the file " + file.location() + ". " + MAYBE_EXPIRED);
      }
      if (stored.getLength() < file.length()) {
        return word(
            e,
            "has a file that is cut short: %s has %s of its %s bytes. Restore it, or write its rows again"
                .formatted(file.location(), stored.getLength(), file.length()));
      }
    } catch (RuntimeException | LinkageError unreachable) {
      return word(e, unreadable + causes(unreachable));
    }
    // Only these are known to quote no value.
    Throwable root = Throwables.getRootCause(e);
    return root instanceof IOException || root instanceof UnsupportedOperationException
        ? word(e, unreadable + causes(root))
        : word(
            e,
            unreadable
                + "it is damaged, or does not fit the table's schema ("
                + root.getClass().getSimpleName()
                + ")");
  }

  private CheckException word(Throwable e, String what) {
    if (e instanceof CheckException worded) {
      return worded;
    }
    if (isInterruption(e)) {
      return CheckException.interrupted();
    }
    // Of the cause only the trace is kept: Spark would log its message, with whatever that quotes.
    CheckException failure =
        new CheckException(label + " " + PARTITION_VALUE.matcher(what).replaceAll("$1=…"));
    failure.setStackTrace(Throwables.getRootCause(e).getStackTrace());
    return failure;
  }

  private String causes(Throwable e) {
    Throwable root = Throwables.getRootCause(e);
    String text = message(e);
    if (!text.contains(message(root))) {
      text += " (" + message(root) + ")";
    }
    return text;
  }

  private String message(Throwable e) {
    String text = e.getMessage() == null ? e.getClass().getSimpleName() : e.getMessage();
    text = secrets.scrub(text).lines().findFirst().orElse("");
    return text.substring(0, Math.min(text.length(), LONGEST_CAUSE));
  }

  private static boolean isInterruption(Throwable e) {
    Throwable root = Throwables.getRootCause(e);
    return Thread.currentThread().isInterrupted() || root instanceof InterruptedException;
  }

  @Override
  public String toString() {
    return label;
  }
}
