package dev.crosscheck.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crosscheck.application.report.Destination;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.report.MemoryFiles;
import dev.crosscheck.report.Results;
import dev.crosscheck.report.history.FleetPage;
import dev.crosscheck.report.text.Outcomes;
import java.util.List;
import org.junit.jupiter.api.Test;

class HtmlReporterTest {
  private final MemoryFiles files = new MemoryFiles();
  private final HtmlReporter reporter = new HtmlReporter(files);

  @Test
  void needsAnOutputFolder() {
    assertThatThrownBy(() -> reporter.verify(Results.NOWHERE))
        .isInstanceOf(CheckException.class)
        .hasMessageContaining("--output");
  }

  @Test
  void showsOnlyTheSectionsThatAResultHas() {
    assertThat(page(Results.damaged()))
        .contains("499,950,536", "a time zone", "id=5521", "SPRING24", "3 of 49,352", "--keys");
    assertThat(page(Results.withWrongKeys("users", 0)))
        .contains("all 1,000 keys match")
        .doesNotContain("<h2>");
    assertThat(page(Results.failed("users", "No server")))
        .contains("No server")
        .doesNotContain("matched");
  }

  @Test
  void markupStaysTextOnBothPages() {
    CheckResult marked = Results.fullOf("\"><script>{{name}}");
    String fleet = FleetPage.render(List.of(Outcomes.of(marked)), Results.START);

    for (String page : List.of(page(marked), page(Results.failed("t", marked.name())), fleet)) {
      assertThat(page).contains("&quot;&gt;&lt;script&gt;{{name}}").doesNotContain("<script");
    }
  }

  private String page(CheckResult result) {
    reporter.publish(result, new Destination(Results.NOWHERE.settings(), "out/job"));
    return files.read("out/job/report.html").orElseThrow().replace("&#x3D;", "=");
  }
}
