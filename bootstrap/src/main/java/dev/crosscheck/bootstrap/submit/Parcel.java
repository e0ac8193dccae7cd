package dev.crosscheck.bootstrap.submit;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.crosscheck.application.report.FileStore;
import dev.crosscheck.bootstrap.jobfile.JobFile;
import dev.crosscheck.domain.error.CheckException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What {@code submit} hands to one application: its jobs, with their bases merged in and their
 * secrets not looked up, and where the driver must leave word of how it ended.
 *
 * @param results where {@code submit} looks for the results of a run without an output folder
 * @param token tells this application's receipt from an earlier one
 */
public record Parcel(List<JobFile> jobs, String results, String receipt, String token) {
  public Parcel {
    jobs = List.copyOf(jobs);
  }

  public static Parcel read(Path file) {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .readValue(file.toFile(), Parcel.class);
    } catch (IOException e) {
      throw new CheckException(
          "The driver cannot read its jobs at "
              + file
              + "; on a standalone cluster, set TMPDIR to a folder that the workers share, or use client mode");
    }
  }

  void write(Path file) throws IOException {
    new ObjectMapper().writeValue(file.toFile(), this);
  }

  /** The driver's last step. Results alone would not tell of a report that was not delivered. */
  public void acknowledge(FileStore files, int exitCode) {
    files.write(receipt, token + " " + exitCode);
  }

  /** The driver's exit code; empty if it did not get to its end. */
  Optional<Integer> acknowledged(FileStore files) {
    return files
        .read(receipt)
        .filter(text -> text.matches(Pattern.quote(token) + " [012]"))
        .map(text -> Integer.valueOf(text.substring(token.length() + 1)));
  }
}
