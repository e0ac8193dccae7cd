package dev.crosscheck.bootstrap.jobfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.bootstrap.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFilesTest {
  @TempDir Path folder;

  @Test
  void mergesObjectsAndReplacesTheRestThroughAChainOfBases() {
    file(
        "top.json",
        "{`name`: `top`, `source`: {`host`: `h`, `pkColumns`: [`a`, `b`], `where`: `x`}}");
    file("team/base.json", "{`extends`: `../top.json`, `source`: {`port`: 1}}");
    Path job =
        file(
            "team/jobs/orders.json",
            "{`extends`: `../base.json`, `source`: {`pkColumns`: [`c`], `where`: ``}}");

    JobFile read = JobFiles.readOne(job);

    assertThat(read.name()).isEqualTo("orders");
    assertThat(read.content())
        .isEqualTo(
            Json.parse("{`source`: {`host`: `h`, `port`: 1, `pkColumns`: [`c`], `where`: ``}}"));
  }

  @Test
  void namesACircleOfBasesAndAnAbsentOne() {
    file("b.json", "{`extends`: `a.json`}");

    assertThat(fault(file("a.json", "{`extends`: `b.json`}"))).contains("extends itself");
    assertThat(fault(file("c.json", "{`extends`: `gone.json`}")))
        .contains("extends:", "gone.json does not exist");
  }

  @Test
  void readsFilesAsEditorsSaveThem() throws IOException {
    String saved =
        "\uFEFF// orders\r\n{ /* c */ \"source\": {\"table\": \"주문\", \"latestBy\": [\"a\",],}, # d\r\n}\r\n";
    for (String charset : List.of("UTF-8", "UTF-16LE")) {
      Path file = Files.write(folder.resolve("job.json"), saved.getBytes(charset));

      assertThat(JobFiles.readOne(file).content())
          .isEqualTo(Json.parse("{`source`: {`table`: `주문`, `latestBy`: [`a`]}}"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          `password`: hunter2}                 | straight double quotes
          `password`: 'hunter2'}               | straight double quotes
          `password`: “hunter2”}               | straight double quotes
          password: `hunter2`}                 | name must come here
          `password` `hunter2`}                | colon is missing
          `password`: `hunter2` `port`: 1}     | comma is missing
          `password`: `hunter2\\q`}            | backslash
          `password`: `hunter2                 | ends early
          `password`: `hunter2`]               | does not match
          `password`: `hunter2`} {}            | one job to a file
          `password`: `a`, `password`: `hunter2`} | 'password' is there twice
          """)
  void givesTheLineAndCauseOfBrokenJsonButNotItsText(String line, String cause) {
    assertThat(fault(file("job.json", "{\n`a`: 1,\n" + line)))
        .contains("job.json, line 3", cause)
        .doesNotContain("hunter2");
  }

  @Test
  void refusesPastTheLimitsAndNotBefore() {
    assertThat(fault(file("a.json", "{}" + " ".repeat((1 << 20) - 2)))).isEmpty();
    assertThat(fault(file("b.json", "{}" + " ".repeat((1 << 20) - 1)))).contains("1 MiB");
    assertThat(fault(file("c.json", "{`a`:".repeat(200) + "1" + "}".repeat(200)))).isEmpty();
    assertThat(fault(file("d.json", "{`a`:".repeat(201) + "1" + "}".repeat(201))))
        .contains("200 levels");
    assertThat(fault(file("e.json", ""))).contains("one JSON object");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../up", "/etc", "a\\\\b", "..", ".", " ", "a\\nb"})
  void keepsAResultWhoseNameWouldLeaveTheOutputFolderUnderTheFilesName(String name) {
    JobFile job = JobFiles.readOne(file("orders.json", "{`name`: `" + name + "`}"));

    assertThat(job.name()).isEqualTo("orders");
    assertThat(job.faults()).singleElement().asString().contains("cannot name a folder");
  }

  @Test
  void aFolderStandsForItsJobsEachOnce() {
    file("base.json", "{`source`: {`host`: `h`}}");
    file(".swap.json", "");
    file("notes.txt", "");
    Path whole = file("b.json", "{`extends`: `base.json`, `source`: {`table`: `t`}}");
    file("a.JSON", "{`extends`: `b.json`}");

    assertThat(JobFiles.read(List.of(folder, whole)))
        .extracting(JobFile::name)
        .containsExactly("a", "b");
  }

  @Test
  void twoJobsOfOneNameAreOneErrorAndAnEmptyFolderAnother() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    List<JobFile> jobs =
        JobFiles.read(
            List.of(
                file("x/orders.json", "{}"),
                file("y.json", "{`name`: `Orders`}"),
                file("z.json", "{}"),
                empty));

    assertThat(jobs).extracting(JobFile::name).containsExactly("orders", "z", "empty");
    assertThat(jobs.get(0).faults()).singleElement().asString().contains("orders.json", "y.json");
    assertThat(jobs.get(1).faults()).isEmpty();
    assertThat(jobs.get(2).faults()).singleElement().asString().contains("no *.json");
  }

  private Path file(String name, String json) {
    return Json.write(folder.resolve(name), json);
  }

  private static String fault(Path file) {
    return String.join("\n", JobFiles.readOne(file).faults());
  }

  @Test
  void aBrokenFileReportsWhereAllTheOthersDo() {
    Path broken = file("broken.json", "{");
    Path hooked = file("a.json", "{`report`: {`reportTypes`: [`webhook`]}}");

    assertThat(JobFiles.read(List.of(broken, hooked)).get(0).reportsTo("webhook")).isTrue();
    assertThat(
            JobFiles.read(List.of(broken, hooked, file("b.json", "{}")))
                .get(0)
                .reportsTo("webhook"))
        .isFalse();
  }

  @Test
  void aJobBehindALinkedFolderGetsItsOwnBase() throws IOException {
    file("base.json", "{`source`: {`host`: `near`}}");
    file("far/base.json", "{`source`: {`host`: `far`}}");
    file("jobs/a.json", "{`extends`: `../base.json`}");
    file("far/jobs/b.json", "{`extends`: `../base.json`}");
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("far/jobs"));

    assertThat(JobFiles.read(List.of(folder.resolve("jobs"), link)))
        .extracting(job -> job.content().at("/source/host").asText())
        .containsExactly("near", "far");
  }
}
