package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lib.report.Reports;
import lib.results.Cell;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import tests.support.Sandbox;
import tests.support.Slow;

/** The page's controls in a browser, on the reference run and on a set with every kind of table. */
@Slow
class ControlsTest {
  @TempDir static Path folder;
  private static ChromeDriver browser;
  private static Path reference;
  private static Path mixed;

  @BeforeAll
  static void start() throws IOException {
    browser = Browser.start();
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1280, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    Results.report(List.of(Sandbox.ROOT.resolve("results/reference")), folder.resolve("reference"));
    reference = folder.resolve("reference").resolve(Reports.PAGE);
    var results = new Results(folder.resolve("mixed"));
    for (String impl : List.of("virtual", "virtual+zgc", "go")) {
      for (int threads = 1; threads <= 2; threads++) {
        for (String work : List.of("0", "100")) {
          results.runs(
              new Cell("spsc", impl, 1000, threads, Map.of("work", work)), impl.length() * threads);
        }
      }
    }
    for (String impl : List.of("platform", "virtual")) {
      results.runs(
          new Cell("service", impl, 1000, 2, Map.of("rate", "500", "slo", "100ms")),
          1,
          line -> line.put("lat_p99_ns", 1e6));
      results.runs(cell("monitor", impl), 1, line -> line.put("outcome", "ok"));
    }
    results.fault(cell("select", "go"), "error", "it crashed").report();
    mixed = results.folder.resolve(Reports.PAGE);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void consoleIsSilent() {
    assertThat(Browser.log(browser, "browser")).isEmpty();
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static void pick(String kind, String value) {
    browser.executeScript("document.getElementById('picker').open = true");
    find("[data-pick=" + kind + "]" + (value.isEmpty() ? "" : "[value='" + value + "']")).click();
  }

  private static long number(String expression) {
    return ((Number) Objects.requireNonNull(browser.executeScript("return " + expression)))
        .longValue();
  }

  private static void awaitCount(String count) {
    browser.findElement(By.xpath("//*[@id='count' and .='" + count + "']"));
  }

  @Test
  void theFirstScreenHasFiguresAndNoOverviewScrollsSideways() {
    Browser.open(browser, reference);
    assertThat(
            number(
                "[...document.querySelectorAll('.finding tbody tr')].filter((e) =>"
                    + " e.getBoundingClientRect().bottom < 800).length"))
        .isGreaterThanOrEqualTo(5);
    String overflow =
        "Math.max(...[...document.querySelectorAll('.grid .scroll, .finding .scroll')].map((e) =>"
            + " e.scrollWidth - e.clientWidth))";
    assertThat(number(overflow)).isZero();
    assertThat(find(".grid .names").getText())
        .contains("virtual Java, stock: virtual threads; ArrayBlockingQueue");
    find("#against [value=go]").click();
    assertThat(number(overflow)).isZero();
  }

  @Test
  void filterRivalAndPlaceSurviveReloadBackAndSharing() {
    Browser.open(browser, reference);
    String figure = find(".grid tbody td a").getText();
    pick("language", "Go");
    awaitCount("3 of 41");
    pick("tier", "stock");
    awaitCount("8 of 41");
    browser.switchTo().activeElement().sendKeys(Keys.ESCAPE);
    assertThat(find("#picker").getDomAttribute("open")).isNull();
    find("#against [value=go]").click();
    browser.findElement(By.linkText("mutex")).sendKeys(Keys.ENTER);
    String shared = Objects.requireNonNull(browser.getCurrentUrl());
    assertThat(shared).contains("hide=jox", "against=go", "at=case");

    browser.navigate().back();
    browser.navigate().back();
    browser.findElement(By.cssSelector("#figures-legend:not([hidden])"));
    assertThat(find(".grid").getText()).contains(figure).doesNotContain("jox");
    browser.navigate().back();
    awaitCount("3 of 41");

    browser.get("about:blank");
    browser.get(shared);
    browser.navigate().refresh();
    awaitCount("8 of 41");
    assertThat(find(".grid").getText())
        .contains("ratio to go", "too close to call")
        .doesNotContain(figure);
    assertThat(
            browser.executeScript(
                "return document.elementFromPoint(600,"
                    + " 120).closest('section').querySelector('h3').textContent"))
        .isEqualTo("mutex");
  }

  @Test
  void everyTableObeysTheFilterAndSaysWhenItIsEmptied() {
    Browser.open(browser, mixed);
    assertThat(List.of("#section0", "#section1", "#section2", "#finding0"))
        .allSatisfy(
            part ->
                assertThat(find(part).getText())
                    .contains("virtual")
                    .doesNotContain("filter hides"));
    pick("label", "platform");
    assertThat(List.of("#section0", "#section1"))
        .allSatisfy(
            part ->
                assertThat(find(part + " table").getText())
                    .contains("platform")
                    .doesNotContain("virtual"));
    assertThat(List.of("#section2", "#grid0"))
        .allSatisfy(part -> assertThat(find(part).getText()).contains("The filter hides every"));
    pick("none", "");
    assertThat(number("document.querySelectorAll('.filtered:not(.empty)').length")).isZero();
    pick("all", "");
    assertThat(number("document.querySelectorAll('section.empty').length")).isZero();
  }

  @Test
  void aKeyboardGoesFromANumberToItsRuns() {
    Browser.open(browser, mixed);
    find("#threads option:nth-child(2)").click();
    find(".grid:not([hidden]) td a").sendKeys(Keys.ENTER);
    assertThat(browser.switchTo().activeElement().findElement(By.xpath("..")).getText())
        .contains(
            "Round 1: 6.93M ops/s",
            "Round 6: 7.00M ops/s",
            "--impls virtual --size 1000 --threads 1");
  }

  @Test
  void anImplementationKeepsItsColourInAnotherReport() {
    List<String> colours = new ArrayList<>();
    for (Path page : List.of(reference, mixed)) {
      Browser.open(browser, page);
      colours.add(find("[data-label=go] .key").getCssValue("color"));
    }
    assertThat(colours.getFirst())
        .isEqualTo(colours.getLast())
        .isNotEqualTo(find("[data-label=virtual] .key").getCssValue("color"));
  }
}
