package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import lib.report.Reports;
import lib.results.Cell;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import tests.support.Release;
import tests.support.Sandbox;

/**
 * The page's controls in a browser, on a stored run of every cell and on a set with every kind of
 * table.
 */
@Release
class ControlsTest {
  @TempDir static Path folder;
  private static ChromeDriver browser;
  private static Path reference;
  private static Path mixed;

  @BeforeAll
  static void start() throws IOException {
    browser = Browser.start();
    Results.report(
        List.of(Sandbox.ROOT.resolve("tests/released/all")), folder.resolve("reference"));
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
    results.fault(cell("select", "go"), "error", "it crashed").gated(Optional.empty(), false);
    mixed = results.folder.resolve(Reports.PAGE);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void widen() {
    resize(1280);
  }

  @AfterEach
  void consoleIsSilent() {
    assertThat(Browser.log(browser, "browser")).isEmpty();
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static void pick(String button) {
    browser.executeScript("document.getElementById('picker').open = true");
    browser
        .findElement(
            By.xpath(
                "//*[@id='picker']//button[.='" + button + "' or @aria-label='" + button + "']"))
        .click();
    browser.executeScript("document.getElementById('picker').open = false");
  }

  private static void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
  }

  private static long number(String expression) {
    return ((Number) Objects.requireNonNull(browser.executeScript("return " + expression)))
        .longValue();
  }

  private static void awaitCount(String count) {
    browser.findElement(By.xpath("//*[@id='count' and .='" + count + "']"));
  }

  /** Whether it is on the screen, with nothing over its top left corner. */
  private static boolean isInView(WebElement element) {
    String script =
        "const box = arguments[0].getBoundingClientRect(); return"
            + " arguments[0].contains(document.elementFromPoint(box.left + 3, box.top + 3))";
    return Boolean.TRUE.equals(browser.executeScript(script, element));
  }

  @Test
  void theFirstScreenHasTheAnswersAndTheChartAndNoTableScrollsSideways() {
    Browser.open(browser, reference);
    assertThat(browser.findElements(By.tagName("article")))
        .hasSize(5)
        .allMatch(ControlsTest::isInView);
    assertThat(browser.findElements(By.className("line")).subList(0, 12))
        .allMatch(ControlsTest::isInView);
    String overflow =
        "Math.max(...[...document.querySelectorAll('.grid')].map((e) => e.scrollWidth -"
            + " e.clientWidth))";
    String columns = "document.querySelector('.grid tbody tr').querySelectorAll('td').length";
    assertThat(List.of(number(overflow), number(columns))).containsExactly(0L, 9L);
    find("#against [value=fibers]").click();
    assertThat(List.of(number(overflow), number(columns))).containsExactly(0L, 9L);
    find(".more").click();
    assertThat(number(columns)).isEqualTo(20);
  }

  @Test
  void theAnswersTheChartAndTheTablesFollowEveryControl() {
    Browser.open(browser, reference);
    List<String> parts = List.of("#answers", "#chart", "#tables");
    assertThat(parts)
        .allSatisfy(part -> assertThat(find(part).getText()).contains("on 2 threads", "platform"));
    long doubts = number("document.querySelector('#tables').textContent.split('†').length");

    find("#against [value=go]").click();
    assertThat(find("#answers").getText())
        .contains("as fast as go")
        .doesNotContain("as fast as platform");
    assertThat(find("#chart").getText()).contains("Against go");
    assertThat(number("document.querySelector('#tables').textContent.split('†').length"))
        .isGreaterThanOrEqualTo(doubts);

    find("#threads option:nth-child(2)").click();
    pick("Go");
    pick("Rust");
    assertThat(parts)
        .allSatisfy(
            part ->
                assertThat(find(part).getText())
                    .contains("on 1 thread", "tokio")
                    .doesNotContain("platform"));
  }

  @Test
  void filterRivalAndPlaceSurviveReloadBackAndSharing() {
    Browser.open(browser, reference);
    pick("Java");
    pick("stock");
    awaitCount("5 of 41");
    pick("Go");
    awaitCount("6 of 41");
    find("#picker summary").sendKeys(Keys.ENTER, Keys.ESCAPE);
    assertThat(find("#picker").getDomAttribute("open")).isNull();
    find("#against [value=go]").click();
    find("#tables").findElement(By.linkText("One lock, 8 workers")).sendKeys(Keys.ENTER);
    String shared = Objects.requireNonNull(browser.getCurrentUrl());
    assertThat(shared).contains("hide=jox", "against=go", "at=case");

    browser.navigate().back();
    browser.navigate().back();
    browser.findElement(By.cssSelector(".shade6"));
    assertThat(find("#tables").getText()).doesNotContain("jox", "×");
    browser.navigate().back();
    awaitCount("5 of 41");

    browser.get("about:blank");
    browser.get(shared);
    awaitCount("6 of 41");
    assertThat(find("section:not([hidden]) h2").getText()).isEqualTo("Results › mutex");
    find("section:not([hidden]) h2 a").click();
    assertThat(find("#tables").getText()).contains("multiple of go's", "≈");
  }

  @ParameterizedTest
  @ValueSource(ints = {1280, 390})
  void aFigureLandsOnItsRunsWithItsCaseAndHeadingsAndBackReturnsToIt(int width) {
    resize(width);
    Browser.open(browser, reference);
    for (int position = 3; position < 290; position += 41) {
      WebElement figure = browser.findElements(By.cssSelector(".grid td a")).get(position);
      String place = figure.getDomAttribute("href");
      figure.sendKeys(Keys.ENTER);
      assertThat(List.of("h2", "thead th", ".open th", ".open .aside div"))
          .allMatch(part -> isInView(find("section:not([hidden]) " + part)));
      assertThat("#" + find(".open").getDomAttribute("id")).isEqualTo(place);
      browser.switchTo().activeElement().sendKeys(Keys.TAB);
      assertThat(
              number(
                  "+document.querySelector('section:not([hidden])').contains(document.activeElement)"))
          .isOne();

      browser.navigate().back();
      WebElement focused = find("#results:not([hidden]) a:focus");
      assertThat(focused.getDomAttribute("href")).isEqualTo(place);
      assertThat(number("Math.round(document.activeElement.getBoundingClientRect().top)"))
          .isBetween(0L, 800L);
    }
  }

  @Test
  void aGateASweepAServiceHazardsAndFailuresAllObeyTheFilter() {
    Browser.open(browser, mixed);
    assertThat(find("#results").getText())
        .containsSubsequence(
            "Gate passed",
            "it crashed",
            "Did it change?",
            "What load keeps",
            "How does spsc depend on work?",
            "Changes",
            "Sizing",
            "Hazards");
    pick("only platform");
    assertThat(find("#answers").getText()).contains("platform carries").doesNotContain("virtual");
    assertThat(browser.findElements(By.cssSelector(".section table")))
        .hasSize(3)
        .noneMatch(table -> table.findElement(By.tagName("tbody")).getText().contains("virtual"));
    pick("none");
    assertThat(find("#legend").getText()).isEqualTo("The filter hides every implementation.");
  }

  @Test
  void severalSetsStandSideBySide() throws IOException {
    List<Path> sets = new ArrayList<>();
    for (int speed : new int[] {2, 8}) {
      sets.add(
          new Results(folder.resolve("set" + speed))
              .runs(cell("spsc", "virtual"), 1)
              .runs(cell("spsc", "go"), speed)
              .save());
    }
    Results.report(sets, folder.resolve("both"));
    Browser.open(browser, folder.resolve("both").resolve(Reports.PAGE));
    assertThat(find("#answers").getText())
        .contains("go [A] is 2.0× as fast", "go [B] is 8.0× as fast");
    assertThat(find("#chart .keys").getText()).contains("go [A]", "go [B]");
  }

  @Test
  void theCommandBehindAFigureMeasuresItsCellAgain(@TempDir Path empty) throws Exception {
    Sandbox sandbox = new Sandbox(empty);
    sandbox.run(
        "--profile smoke --workloads mpsc --impls virtual --param capacity=7 --threads 1 --out r");
    Browser.open(browser, sandbox.path("r").resolve(Reports.PAGE));
    find(".grid td a").sendKeys(Keys.ENTER);
    String command = find(".open code").getText();

    sandbox.run(command.replace("./jbang run.java ", "") + " --out again");
    assertThat(sandbox.runs("again"))
        .singleElement()
        .matches(run -> run.status() == Status.OK)
        .extracting(Run::cell)
        .isEqualTo(sandbox.runs("r").getFirst().cell());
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
