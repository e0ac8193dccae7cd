package dev.crosscheck.soak;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Holds each run against what must be true of it, and prints it. */
final class Judge {
  private static final int FEWEST_CHANGES_PER_SECOND = 200;

  private final List<String> failures = new ArrayList<>();

  void healthy(Checks.Run run) {
    require(run.exitCode() == 0, run.name() + " exited with " + run.exitCode());
    for (JsonNode result : run.results()) {
      String name = describe(run, result);
      require(result.path("verdict").asText().equals("consistent"), name + " is not consistent");
      require(result.findPath("keysRechecked").asLong() > 0, name + " had no keys to recheck");
    }
  }

  void faulty(Checks.Run run, Map<Long, Fault> planted) {
    require(run.exitCode() == 1, run.name() + " exited with " + run.exitCode());
    for (JsonNode result : run.results()) {
      String name = describe(run, result);
      Map<Long, String> found = new HashMap<>();
      for (JsonNode sample : result.path("samples")) {
        found.put(sample.at("/key/id").asLong(), sample.path("kind").asText());
      }
      planted.forEach(
          (id, fault) ->
              require(
                  fault.kind.equals(found.get(id)), name + " missed " + fault + " at id " + id));
      require(
          mismatches(result) == planted.size(),
          name + " counted " + mismatches(result) + " mismatches");
    }
  }

  void load(long changes, int commits, Duration took) {
    long rate = changes * 1000 / took.toMillis();
    System.out.printf(
        Locale.ROOT,
        "%,d changes (%d a second) and %d commits in %d s of checks%n",
        changes,
        rate,
        commits,
        took.toSeconds());
    require(
        rate >= FEWEST_CHANGES_PER_SECOND, "the source took only " + rate + " changes a second");
  }

  List<String> failures() {
    return List.copyOf(failures);
  }

  private static String describe(Checks.Run run, JsonNode result) {
    String name = run.name() + "/" + result.path("name").asText();
    Duration took =
        Duration.between(
            Instant.parse(result.path("startedAt").asText()),
            Instant.parse(result.path("finishedAt").asText()));
    System.out.printf(
        Locale.ROOT,
        "%-22s %-12s %,10d keys %,7d rechecked %,4d in flight %,4d wrong %4d s %s%n",
        name,
        result.path("verdict").asText(),
        result.at("/counts/total").asLong(),
        result.findPath("keysRechecked").asLong(),
        result.at("/counts/inFlight").asLong(),
        mismatches(result),
        took.toSeconds(),
        result.at("/error/message").asText());
    return name;
  }

  private static long mismatches(JsonNode result) {
    JsonNode counts = result.path("counts");
    return counts.path("total").asLong()
        - counts.path("matched").asLong()
        - counts.path("inFlight").asLong();
  }

  private void require(boolean condition, String failure) {
    if (!condition) {
      failures.add(failure);
    }
  }
}
