package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lib.report.Reports;
import lib.results.Cell;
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
  private static final String MARKUP = "</script><img src=x onerror=alert(1)><b>'\"";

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
    Browser.open(browser, folder.resolve(Reports.PAGE));
  }

  @AfterEach
  void consoleIsSilentAndOnlyThePageWasRequested() throws IOException {
    Browser.assertSilentAndOffline(browser, List.of(folder.resolve(Reports.PAGE)));
  }

  /** Opens the case that has the chart with this title, and waits until that is drawn. */
  private static WebElement chart(String title) {
    WebElement chart = browser.findElement(By.xpath("//figure[.//span='" + title + "']"));
    browser.executeScript(
        "document.querySelector(`#cases [href='#${arguments[0].closest('section').id}']`).click()",
        chart);
    chart.findElement(By.className("main-svg"));
    return chart;
  }

  /** Waits until a chart shows this text. */
  private static void await(WebElement chart, String text) {
    chart.findElement(By.xpath(".//*[local-name()='text' and .=\"" + text + "\"]"));
  }

  /** The values of the traces whose name ends in a role. */
  private static String drawn(WebElement chart, String role) {
    String script =
        """
        const traces = arguments[0].querySelector(".plot").data;
        return traces.filter((t) => t.name.endsWith(arguments[1])).map((t) => t.y.map(Number).join(" ")).join(", ");
        """;
    return (String) browser.executeScript(script, chart, role);
  }

  private static String overview() {
    return browser.findElement(By.id("tables")).getText();
  }

  @Test
  void chartShowsMediansIntervalsAndRunsInEachView() {
    WebElement chart = chart("Against threads");
    assertThat(drawn(chart, "MEDIANS"))
        .isEqualTo("10000000 20000000, 5000000 10000000, 20000000 40000000");
    assertThat(drawn(chart, "RUNS"))
        .startsWith("9900000 10000000 10000000 10000000 10000000 10100000 NaN 19800000");
    Map<String, List<String>> views =
        Map.of(
            "time", List.of("time for each operation", "1e-7 5e-8, 2e-7 1e-7, 5e-8 2.5e-8"),
            "speed-up", List.of("speed-up over its own fewest threads", "1 2, 1 2, 1 2"),
            "ratio", List.of("ratio to best", "0.5 0.5, 0.25 0.25, 1 1"));
    views.forEach(
        (view, axisAndValues) -> {
          chart.findElement(By.xpath(".//option[.='" + view + "']")).click();
          await(chart, axisAndValues.getFirst());
          assertThat(drawn(chart, "MEDIANS")).isEqualTo(axisAndValues.getLast());
        });
    assertThat(drawn(chart("Warm-up of the median run, 2 threads"), "CURVE"))
        .startsWith("0.000009 0.000003 0.000002,");
    assertThat(drawn(chart("Pooled latency of all runs, 2 threads"), "CURVE"))
        .startsWith("1e-7 1e-7");
  }

  @Test
  void readerPicksThreadsHidesAnImplementationAndGetsACommand() {
    assertThat(overview()).contains("40.0M", "virtual");
    browser.findElement(By.xpath("//select[@id='threads']/option[.='1']")).click();
    assertThat(overview()).contains("20.0M", "1 thread").doesNotContain("40.0M");
    browser.findElement(By.cssSelector("#picker summary")).click();
    browser.findElement(By.cssSelector("[data-label=virtual] input")).click();
    assertThat(overview()).doesNotContain("virtual", "10.0M");
    WebElement chart = chart("Against threads");
    chart.findElement(By.xpath(".//div[contains(@class, 'keys') and count(span) = 2]"));
    assertThat(drawn(chart, "MEDIANS")).isEqualTo("5000000 10000000, 20000000 40000000");

    WebElement row =
        browser.findElements(By.cssSelector("section:not([hidden]) tbody:not([hidden])")).getLast();
    row.findElement(By.tagName("a")).click();
    assertThat(row.getText())
        .contains("--workloads pingpong --impls go --size 1000 --threads 1 --reps 6");
  }

  @Test
  void anAxisIsInTheUnitsOfTheTables() {
    await(chart("Against threads"), "20M/s");
    await(chart("Warm-up of the median run, 2 threads"), "5 µs");
  }

  @Test
  void markupInNamesStaysTextInTablesAndCharts() {
    assertThat(overview()).contains(MARKUP);
    assertThat(chart("On 2 threads").getDomProperty("textContent")).contains(MARKUP);
    assertThat(chart("Along work, 2 threads").getDomProperty("textContent"))
        .contains("work=" + MARKUP);
    assertThat(browser.executeScript("return document.querySelectorAll('img, b').length"))
        .isEqualTo(0L);
  }

  @Test
  void phoneNeedsNoSidewaysScrollingAndDarkModeIsDark() {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", false));
    var dark = Map.of("name", "prefers-color-scheme", "value", "dark");
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(dark)));
    try {
      chart("Along work, 2 threads");
      assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
          .isLessThanOrEqualTo(360);
      assertThat(browser.findElement(By.tagName("body")).getCssValue("background-color"))
          .isEqualTo("rgba(18, 22, 27, 1)");
    } finally {
      browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
      browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of());
    }
  }
}
