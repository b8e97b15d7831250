package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    Browser.resize(browser, 1280, false);
  }

  @AfterEach
  void consoleIsSilent() {
    assertThat(Browser.log(browser, "browser")).isEmpty();
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static void pick(String button) {
    if (!find("#picker").isDisplayed()) {
      find("#choose").click();
    }
    browser
        .findElement(
            By.xpath(
                "//*[@id='picker']//button[.='" + button + "' or @aria-label='" + button + "']"))
        .click();
  }

  /** Sets a control, and waits for the view with this thread count and rival. */
  private static void choose(String option, String view) {
    find(option).click();
    find("#view[data-view='" + view + "'] a[href]");
  }

  private static boolean isInView(WebElement element) {
    return Browser.isInView(browser, element);
  }

  private static void awaitCount(String count) {
    browser.findElement(By.xpath("//*[@id='count' and .='" + count + "']"));
  }

  @Test
  void theFirstScreenHasTheFindingsAndEachLeadsToItsRow() {
    Browser.open(browser, reference);
    List<WebElement> findings = browser.findElements(By.cssSelector(".findings a"));
    assertThat(findings).hasSize(5).allMatch(ControlsTest::isInView);

    String title = findings.getFirst().getText().split(", on 2 CPUs", 2)[0];
    assertThat(find(".ratios").getText()).contains(title);
    findings.getFirst().click();
    assertThat(find("tr.open th"))
        .matches(ControlsTest::isInView)
        .extracting(WebElement::getText)
        .asString()
        .startsWith(title);
  }

  @Test
  void theFindingsTheChartAndTheTablesFollowEveryControl() {
    Browser.open(browser, reference);
    List<String> parts = List.of(".findings", ".ratios", ".grid");
    assertThat(parts)
        .allSatisfy(part -> assertThat(find(part).getText()).contains("2 CPUs", "Kotlin"));

    choose("#against [value=go]", "0 go");
    assertThat(find(".findings").getText())
        .contains("as fast as Go")
        .doesNotContain("as fast as virtual");
    assertThat(find(".ratios").getText()).contains("Against Go");
    choose("#threads [value='1']", "1 go");
    pick("Go");
    pick("Rust");
    assertThat(parts)
        .allSatisfy(
            part ->
                assertThat(find(part).getText())
                    .contains("1 CPU", "Tokio")
                    .doesNotContain("Kotlin"));
  }

  @Test
  void theOpenListOfImplementationsCoversNoLink() {
    Browser.open(browser, mixed);
    find("#choose").click();
    assertThat(find("#picker").getRect().y + find("#picker").getRect().height)
        .isLessThanOrEqualTo(find("#results").getRect().y);
    find("#choose").sendKeys(Keys.ESCAPE);
    assertThat(find("#picker").isDisplayed()).isFalse();
  }

  @Test
  void filterRivalAndPlaceSurviveBackAndANewTab() {
    Browser.open(browser, reference);
    pick("Java");
    pick("stock");
    awaitCount("5 of 41");
    pick("Go");
    awaitCount("6 of 41");
    choose("#against [value=go]", "0 go");
    String shared =
        browser.findElement(By.partialLinkText("contend for one lock")).getDomProperty("href");
    assertThat(shared).contains("hide=jox", "against=go", "at=case");

    browser.navigate().back();
    find("#view[data-view='0 '] a[href]");
    assertThat(find(".grid").getText()).doesNotContain("Jox", "×");
    browser.navigate().back();
    awaitCount("5 of 41");

    browser.get("about:blank");
    browser.get(shared);
    awaitCount("6 of 41");
    assertThat(find("section:not([hidden]) h2").getText()).startsWith("Results › mutex");
    assertThat(find("#against").isDisplayed()).isFalse();
    find("section:not([hidden]) h2 a").click();
    assertThat(find("#results:not([hidden]) #view").getText())
        .contains("multiple of the figure of Go", "≈");
  }

  @Test
  void theWayBackFromAFlameGraphKeepsTheView() throws IOException {
    Path graph =
        Files.writeString(
            mixed.resolveSibling("graph.html"),
            "<link rel=icon href=data:,><a href=report.html>back</a>");
    Browser.open(browser, mixed);
    choose("#against [value=go]", "0 go");
    browser.executeScript(
        "document.getElementById('results').insertAdjacentHTML('afterbegin', `<a"
            + " href=${arguments[0]}>graph</a>`)",
        graph.toUri().toString());
    browser.findElement(By.linkText("graph")).click();
    browser.findElement(By.linkText("back")).click();

    Browser.awaitReady(browser);
    assertThat(find("#against").getDomProperty("value")).isEqualTo("go");
  }

  @ParameterizedTest
  @ValueSource(ints = {1280, 390})
  void aFigureLandsOnItsRunsAndBackReturnsToIt(int width) {
    Browser.resize(browser, width, false);
    Browser.open(browser, reference);

    for (int position = 3; position < 290; position += 41) {
      WebElement figure = browser.findElements(By.cssSelector(".grid td a")).get(position);
      String place = figure.getDomAttribute("data-at");
      figure.sendKeys(Keys.ENTER);

      assertThat(find("tbody.open").getDomAttribute("id")).isEqualTo(place);
      assertThat(List.of(find(".open th a:focus"), find(".open .aside div")))
          .allMatch(ControlsTest::isInView);
      browser.navigate().back();
      assertThat(find("#results:not([hidden]) a:focus"))
          .matches(ControlsTest::isInView)
          .extracting(link -> link.getDomAttribute("data-at"))
          .isEqualTo(place);
    }
  }

  @Test
  void anOpenedRowStaysInItsPlaceAndClosesAgain() {
    Browser.open(browser, mixed);
    browser.findElement(By.xpath("//tr[th[contains(., '1 CPU')]]/th/a")).click();
    assertThat(find("section:not([hidden]) h2:focus").getText()).endsWith("On 1 CPU");
    WebElement row =
        find("h2:focus").findElements(By.xpath("..//table[@class='cells']/tbody")).getLast();
    int top = row.getRect().y;

    row.findElement(By.tagName("a")).click();
    assertThat(find("tbody.open"))
        .isEqualTo(row)
        .extracting(open -> open.getRect().y)
        .isEqualTo(top);
    assertThat(row.getText()).contains("--threads 1");
    row.findElement(By.tagName("a")).click();
    browser.findElement(By.xpath("//body[not(.//*[@class='open'])]"));
    assertThat(row.getText()).doesNotContain("--threads");
  }

  @Test
  void onAPhoneATableSaysThatItScrollsAndFocusNeverGoesUnderItsNames() {
    Browser.resize(browser, 390, false);
    Browser.open(browser, reference);
    assertThat(Browser.number(browser, "document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(390);
    assertThat(
            browser.executeScript(
                "return getComputedStyle(arguments[0], '::before').content", find(".grid")))
        .asString()
        .contains("Scroll");

    List<WebElement> figures =
        browser
            .findElements(By.cssSelector(".grid tbody tr"))
            .getFirst()
            .findElements(By.cssSelector("td a"));
    figures.getLast().sendKeys("");
    for (int left = figures.size() - 1; left > 0; left--) {
      browser.switchTo().activeElement().sendKeys(Keys.chord(Keys.SHIFT, Keys.TAB));
      assertThat(browser.switchTo().activeElement())
          .isEqualTo(figures.get(left - 1))
          .matches(ControlsTest::isInView);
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
            "Changes",
            "What load keeps",
            "Hazards",
            "How does spsc depend on work?");

    pick("only platform");
    assertThat(find("#view").getText())
        .contains("OS threads carried")
        .doesNotContain("virtual carried", "Go ran", "(virtual)", "ops/s\nvirtual");
    pick("none");
    assertThat(find("#none").isDisplayed()).isTrue();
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

    assertThat(find(".findings").getText())
        .contains("Go [A] ran 2.0× as fast as virtual threads [A]", "Go [B] ran 8.0×");
    assertThat(find(".ratios .keys").getText()).contains("Go [A]", "Go [B]");
  }

  @Test
  void anImplementationKeepsItsColourAndAVariantHasAShapeOfItsOwn() {
    Browser.open(browser, reference);
    String colour = find("[data-label=go] use").getDomAttribute("fill");
    Browser.open(browser, mixed);

    assertThat(find("[data-label=go] use").getDomAttribute("fill")).isEqualTo(colour);
    for (String mark : List.of("fill", "href")) {
      assertThat(find("[data-label=virtual] use").getDomAttribute(mark))
          .isNotEqualTo(find("[data-label='virtual+zgc'] use").getDomAttribute(mark));
    }
  }

  @Test
  void everyColourHasAContrastOf3OnTheLightAndTheDarkPage() {
    String least =
        """
        const light = (element, part) => getComputedStyle(element)[part].match(/\\d+/g).slice(0, 3)
          .map((value, at) => [0.2126, 0.7152, 0.0722][at] * ((value / 255 + 0.055) / 1.055) ** 2.4)
          .reduce((sum, one) => sum + one, 0.05);
        const paper = light(document.body, "backgroundColor");
        const ratios = [...document.querySelectorAll("#picker use")].map((mark) => light(mark, "fill") / paper);
        return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
        """;
    for (boolean dark : List.of(false, true)) {
      Browser.resize(browser, 1280, dark);
      Browser.open(browser, reference);
      assertThat((Double) browser.executeScript(least)).isGreaterThanOrEqualTo(3);
    }
  }

  @Test
  void theCommandBehindAFigureMeasuresItsCellAgain(@TempDir Path empty) throws Exception {
    Sandbox sandbox = new Sandbox(empty);
    sandbox.run(
        "--profile smoke --workloads mpsc --impls virtual --param capacity=7 --threads 1 --out r");
    Browser.open(browser, sandbox.path("r").resolve(Reports.PAGE));
    find(".grid td a").sendKeys(Keys.ENTER);
    String command = find(".open code").getText();
    browser.findElement(By.linkText("workloads/channel/virtual.java")).click();
    assertThat(find("section.text:not([hidden]) pre").getText()).contains("class virtual");

    sandbox.run(command.replace("./jbang run.java ", "") + " --out again");
    assertThat(sandbox.runs("again"))
        .singleElement()
        .matches(run -> run.status() == Status.OK)
        .extracting(Run::cell)
        .isEqualTo(sandbox.runs("r").getFirst().cell());
  }
}
