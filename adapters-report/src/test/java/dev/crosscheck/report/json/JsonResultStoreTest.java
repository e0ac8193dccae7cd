package dev.crosscheck.report.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.domain.result.Counts;
import dev.crosscheck.report.MemoryFiles;
import dev.crosscheck.report.Results;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonResultStoreTest {
  private static final String PATH = "out/orders/result.json";

  private final MemoryFiles files = new MemoryFiles();
  private final JsonResultStore store = new JsonResultStore(files);
  private final ObjectMapper mapper = new ObjectMapper();

  /** The stored sample must never be edited: users have files like it. */
  @Test
  void opensFormatOne() throws IOException {
    assertThat(load(formatOne())).isEqualTo(Results.damaged());
  }

  @Test
  void writesFormatOne() throws IOException {
    store.save(Results.damaged(), "out/orders");

    assertThat(mapper.readTree(files.read(PATH).orElseThrow()))
        .isEqualTo(mapper.readTree(formatOne()));
  }

  @Test
  void keepsErrorsWithAndWithoutCounts() throws IOException {
    for (CheckResult result :
        List.of(
            Results.failed("orders", "too little"),
            Results.counted("orders", new Counts(1, 0, 0, 0, 0, 900), "too little"))) {
      store.save(result, "out/orders");

      assertThat(store.load("out/orders")).contains(result);
      var json = mapper.readTree(files.read(PATH).orElseThrow());
      assertThat(json.at("/verdict").asText()).isEqualTo("error");
      assertThat(json.at("/error/message").asText()).isEqualTo("too little");
    }
  }

  @Property(tries = 100, seed = "7")
  void anyTextLoadsBackAndPrintsAsOneLine(@ForAll String text) {
    CheckResult result = Results.fullOf(text);
    store.save(result, "out/orders");
    String line = Results.printed(out -> new JsonReporter(out).publish(result, Results.NOWHERE));

    assertThat(store.load("out/orders")).contains(result);
    assertThat(line).matches("[ -\\x7f]*\n");
    assertThat(load(line)).isEqualTo(result);
  }

  @Test
  void ignoresFieldsOfLaterReleases() throws IOException {
    assertThat(load(formatOne().replace("\"accuracy\"", "\"novelty\": [1], \"accuracy\"")))
        .isEqualTo(Results.damaged());
  }

  @Test
  void findsNothingInAnEmptyFolder() {
    assertThat(store.load("out/orders")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "formatVersion": 1 | "formatVersion": 2 | has formatVersion 2, but this release reads up to 1
      "inconsistent"     | "consistent"       | verdict does not follow
      "different": 41203 | "other": 41203     | lacks the number 'different'
      "SPRING24"         | SPRING24           | not complete JSON
      02:41:00Z          | noon               | malformed
      """)
  void refusesAFileThatItCannotTrust(String from, String to, String message) throws IOException {
    String text = formatOne().replace(from, to);

    assertThatThrownBy(() -> load(text))
        .isInstanceOf(CheckException.class)
        .hasMessageContainingAll(PATH, message)
        .hasMessageNotContaining("SPRING24");
  }

  @Test
  void refusesAnEmptyFile() {
    assertThatThrownBy(() -> load(""))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining(PATH);
  }

  private CheckResult load(String text) {
    files.write(PATH, text);
    return store.load("out/orders").orElseThrow();
  }

  private static String formatOne() throws IOException {
    try (InputStream stored = JsonResultStoreTest.class.getResourceAsStream("format-1.json")) {
      return new String(stored.readAllBytes(), UTF_8);
    }
  }
}
