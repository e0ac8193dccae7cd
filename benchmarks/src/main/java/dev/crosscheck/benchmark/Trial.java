package dev.crosscheck.benchmark;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.crosscheck.benchmark.Case.Work;
import dev.crosscheck.benchmark.baseline.Baseline.Tally;
import dev.crosscheck.benchmark.data.GeneratedTable;
import dev.crosscheck.benchmark.store.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Times one side of a case on a freshly started, warmed server, and checks what it found. */
record Trial(Case subject, Path runs) {
  /** A side failed, or did not find exactly the planted faults. */
  static final class WrongResultException extends Exception {
    private static final long serialVersionUID = 1L;

    WrongResultException(String message) {
      super(message);
    }
  }

  private interface Side {
    ProcessBuilder command(List<String> jobs);
  }

  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  Measurement crosscheck(Via via, String jvmOptions)
      throws IOException, InterruptedException, WrongResultException {
    Work work = subject.work();
    Path folder = runs.resolve(subject.name()).resolve(via.label());
    Path output = folder.resolve("output");
    Measurement measurement =
        measure(
            folder,
            subject.feature(),
            via,
            jobs -> Commands.crosscheck(via, work, jobs, output, jvmOptions));
    expect("exit code", 1, measurement.exitCode(), folder);
    for (GeneratedTable table : work.data().tables()) {
      var result = JSON.readTree(output.resolve(table.name()).resolve("result.json").toFile());
      Counts planted = Counts.planted(work, table);
      expect(
          table.name(),
          subject.feature() == Feature.KEYLESS ? planted.withoutKey() : planted,
          JSON.treeToValue(result.get("counts"), Counts.class),
          folder);
    }
    return measurement;
  }

  Measurement baseline() throws IOException, InterruptedException, WrongResultException {
    Work work = subject.work();
    Path folder = runs.resolve(subject.name()).resolve("baseline");
    Path result = folder.resolve("result.json");
    Measurement measurement =
        measure(folder, Feature.NONE, Via.SUBMIT, jobs -> Commands.baseline(work, jobs, result));
    expect("exit code", 0, measurement.exitCode(), folder);
    expect(
        "counts",
        Counts.plantedForBaseline(work),
        JSON.readValue(result.toFile(), Tally.class),
        folder);
    return measurement;
  }

  private Measurement measure(Path folder, Feature feature, Via via, Side side)
      throws IOException, InterruptedException {
    Work work = subject.work();
    FileUtils.deleteDirectory(folder.toFile());
    try (Database database = work.data().start()) {
      List<String> jobs =
          new JobFiles(work, feature, via, database).writeTo(folder.resolve("jobs"));
      work.data().warm(database, work.copy());
      ProcessBuilder command = side.command(jobs).directory(folder.toFile());
      return Measurement.of(command, folder.resolve("log"), database.server().process());
    }
  }

  private static void expect(String what, Object expected, Object found, Path folder)
      throws WrongResultException {
    if (!expected.equals(found)) {
      throw new WrongResultException(
          "%s: expected %s, found %s; see %s"
              .formatted(what, expected, found, folder.resolve("log")));
    }
  }
}
