package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lib.report.Reports;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Metric;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import tests.support.Release;

/** Opens report.html in a real browser. Every test also checks the console and the requests. */
@Release
class PageTest {
  private static final String MARKUP = "</script><img src=x onerror=alert(1)><b>'\"\\";

  @TempDir static Path folder;
  private static ChromeDriver browser;

  @BeforeAll
  static void start() throws IOException {
    browser = Browser.start();
    var results = new Results(folder);
    Map<String, Integer> rates = Map.of("virtual", 10, "go", 20, MARKUP, 5);
    rates.forEach(
        (impl, rate) -> {
          for (int threads = 1; threads <= 2; threads++) {
            results.runs(
                new Cell("pingpong", impl, 1000, threads, Map.of()),
                rate * threads,
                Results.latencies(100, 10)
                    .andThen(line -> line.putArray("warmup_ns").add(9000).add(3000))
                    .andThen(line -> line.putArray("pass_ns").add(2000)));
          }
          for (String work : List.of("0", MARKUP)) {
            results.runs(new Cell("spsc", impl, 1000, 2, Map.of("work", work)), rate);
          }
        });
    Metric errors = Metric.lowerIsBetter("errors", "errors", Metric.COUNT);
    results.declare("zeros", Group.OTHER, new Figure("errors"), errors);
    rates
        .keySet()
        .forEach(impl -> results.runs(Results.cell("zeros", impl), 1, Results.metric("errors", 0)));
    results.report();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void open() {
    Browser.resize(browser, 1280, false);
    Browser.open(browser, folder.resolve(Reports.PAGE));
  }

  @AfterEach
  void consoleIsSilentAndOnlyThePageWasRequested() throws IOException {
    Browser.assertSilentAndOffline(browser, List.of(folder.resolve(Reports.PAGE)));
  }

  /** Waits until a chart shows this text. */
  private static void await(WebElement chart, String text) {
    chart.findElement(By.xpath(".//*[local-name()='text' and .=\"" + text + "\"]"));
  }

  /** Opens a case, and waits until its chart with this title is drawn. */
  private static WebElement chart(String ofCase, String title) {
    browser.executeScript(
        "[...document.querySelectorAll('#cases a')].find((one) =>"
            + " one.text.startsWith(arguments[0])).click()",
        ofCase);
    return browser.findElement(
        By.xpath("//section[not(@hidden)]//figure[@class='drawn' and .//strong='" + title + "']"));
  }

  /** The values of the visible traces: the faint ones of the runs, or the others. */
  private static String drawn(WebElement chart, boolean runs) {
    String script =
        """
        const traces = arguments[0].querySelector(".plot").data.filter((t) => t.visible && t.opacity < 1 === arguments[1]);
        return traces.map((t) => t.y.map(Number).join(" ")).join(", ");
        """;
    return (String) browser.executeScript(script, chart, runs);
  }

  @Test
  void aChartShowsMediansIntervalsAndRunsInTheUnitsOfTheTables() {
    WebElement chart = chart("pingpong", "By count of CPUs");

    assertThat(drawn(chart, false))
        .isEqualTo("10000000 20000000, 5000000 10000000, 20000000 40000000");
    assertThat(drawn(chart, true))
        .startsWith("9900000 10000000 10000000 10000000 10000000 10100000 NaN 19800000");
    await(chart, "20M");
    WebElement warmup = chart("pingpong", "Warm-up of the median run, on 2 CPUs");
    assertThat(drawn(warmup, false)).startsWith("9000 3000 2000,");
    await(warmup, "4 µs");
    assertThat(drawn(chart("pingpong", "Pooled latency of all runs, on 2 CPUs"), false))
        .startsWith("100 100");
  }

  @Test
  void aHiddenImplementationLeavesTheCharts() {
    browser.findElement(By.id("choose")).click();
    browser.findElement(By.cssSelector("[data-label=virtual] input")).click();
    WebElement chart = chart("pingpong", "By count of CPUs");

    assertThat(drawn(chart, false)).isEqualTo("5000000 10000000, 20000000 40000000");
    assertThat(chart.getText()).contains("Go").doesNotContain("Virtual");
  }

  @Test
  void equalZerosHaveMarksOfTheirOwnOnAnAxisWithDistinctLabels() {
    WebElement chart = chart("zeros", "On 2 CPUs");

    assertThat(drawn(chart, false)).isEqualTo("0, 0, 0");
    assertThat(chart.findElements(By.cssSelector(".ytick text")))
        .extracting(WebElement::getText)
        .hasSizeGreaterThan(2)
        .doesNotHaveDuplicates();
    assertThat(chart.findElements(By.cssSelector(".trace:nth-child(even) .point")))
        .extracting(mark -> mark.getDomAttribute("transform"))
        .hasSize(3)
        .doesNotHaveDuplicates();
  }

  @Test
  void markupInNamesStaysTextInTablesAndCharts() {
    assertThat(browser.findElement(By.className("grid")).getText()).contains(MARKUP);
    assertThat(chart("spsc", "Along work, on 2 CPUs").findElements(By.cssSelector(".xtick text")))
        .extracting(tick -> tick.getDomProperty("textContent"))
        .contains(MARKUP);
    assertThat(Browser.number(browser, "document.querySelectorAll('img, b').length")).isZero();
  }

  @Test
  void aPhoneNeedsNoSidewaysScrollingAndDarkModeIsDark() {
    Browser.resize(browser, 360, true);
    WebElement chart = chart("spsc", "Along work, on 2 CPUs");

    assertThat(Browser.number(browser, "document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(360);
    assertThat(browser.findElement(By.tagName("body")).getCssValue("background-color"))
        .isEqualTo("rgba(18, 22, 27, 1)");
    assertThat(chart.findElement(By.className("main-svg")).getCssValue("background-color"))
        .isEqualTo("rgba(0, 0, 0, 0)");
    assertThat(chart.findElement(By.cssSelector(".ytick text")).getCssValue("fill"))
        .isEqualTo("rgb(230, 234, 239)");
  }
}
