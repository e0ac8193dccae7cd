package dev.crosscheck.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.crosscheck.application.report.Destination;
import dev.crosscheck.domain.result.CheckResult;
import dev.crosscheck.report.MemoryFiles;
import dev.crosscheck.report.Results;
import dev.crosscheck.report.history.FleetPage;
import dev.crosscheck.report.html.HtmlReporter;
import dev.crosscheck.report.text.Outcomes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Opens the pages in Chromium, and leaves them and their screenshots in {@code target/pages}. */
@Tag("slow")
class PagesInABrowserTest {
  private static final Path PAGES = Path.of("target", "pages").toAbsolutePath();
  private static ChromeDriver browser;

  @BeforeAll
  static void start() throws IOException {
    Files.createDirectories(PAGES);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--hide-scrollbars",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1360, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void theFleetsTroublesFitTheFirstScreen(String scheme) throws IOException {
    String page = FleetPage.render(GeneratedFleet.outcomes(), GeneratedFleet.NOW);
    open("history", scheme, page);

    assertThat(texts("h1")).containsExactly("6 of 300 tables need attention");
    assertThat(texts("#failing .name"))
        .containsExactly("ledger.events", "shop.orders", "billing.invoices", "wallet.payments");
    assertThat(texts("#overdue .name")).containsExactly("crm.tickets", "stock.items");
    assertThat(texts("#failing tbody tr").get(1))
        .contains("since 2024-02-19", "paid_at (constant offset)");
    assertThat(browser.findElements(By.cssSelector("#healthy tbody tr"))).hasSize(294);
    assertThat(
            browser.findElements(By.cssSelector("#failing tbody tr:nth-child(2) i.inconsistent")))
        .hasSize(12);
    assertThat(browser.findElement(By.id("healthy")).getLocation().y).isLessThan(900);
    assertThat(page.length()).isLessThan(1_500_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void aResultShowsCountsColumnsCausesAndSamples(String scheme) throws IOException {
    open("report", scheme, resultPage(Results.damaged()));

    assertThat(texts(".counts b"))
        .containsExactly("499,950,536", "41,203", "8,112", "37", "0", "112");
    assertThat(browser.findElements(By.cssSelector(".counts b")))
        .allMatch(count -> count.getSize().height < 40, "is on one line");
    assertThat(texts("#columns tbody tr").get(0)).contains("paid_at", "41,190", "a time zone");
    assertThat(texts("#samples tbody tr").get(0)).contains("id=5521", "\"SPRING24\"", "NULL");
  }

  @Test
  void markupStaysText() throws IOException {
    String markup =
        "\"'></title></style><img src=x onerror=alert(1)><script>alert(2)</script>&amp;";
    CheckResult result = Results.fullOf(markup);

    open("marked-report", "light", resultPage(result));
    assertThat(texts("#name, #columns code")).containsExactly(markup, markup);
    assertThat(texts("#samples tbody tr").get(0)).contains(markup + "=" + markup);
    open("marked-history", "light", FleetPage.render(List.of(Outcomes.of(result)), Results.START));
    assertThat(texts(".name")).containsExactly(markup);
    assertThat(browser.findElement(By.cssSelector("td")).getDomAttribute("title"))
        .startsWith(markup);
  }

  /** Also asserts what holds for every page: it is self-contained, fits, and follows the scheme. */
  private static void open(String name, String scheme, String html) throws IOException {
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    browser.get(Files.writeString(PAGES.resolve(name + ".html"), html).toUri().toString());
    Files.write(
        PAGES.resolve(name + "-" + scheme + ".png"), browser.getScreenshotAs(OutputType.BYTES));

    assertThat(browser.findElements(By.cssSelector("script, link, [src], [onerror]"))).isEmpty();
    assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(
            browser.executeScript(
                "return +getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128"))
        .isEqualTo(scheme.equals("dark"));
  }

  private static String resultPage(CheckResult result) {
    MemoryFiles files = new MemoryFiles();
    new HtmlReporter(files).publish(result, new Destination(Results.NOWHERE.settings(), "out"));
    return files.read("out/report.html").orElseThrow();
  }

  private static List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .toList();
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(
                    program
                        + " is not on the PATH; on Debian, install chromium and chromium-driver"));
  }
}
