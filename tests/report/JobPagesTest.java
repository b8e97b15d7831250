package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.Reports;
import lib.results.Cell;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import tests.support.Release;

/** The page of each everyday job, in a browser: a sweep, a gate, a sizing and the hazards. */
@Release
class JobPagesTest {
  private static ChromeDriver browser;
  private Results results;

  @BeforeAll
  static void start() {
    browser = Browser.start();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void create(@TempDir Path folder) {
    results = new Results(folder);
  }

  @AfterEach
  void consoleIsSilentAndOnlyThePageWasRequested() throws IOException {
    Browser.assertSilentAndOffline(browser, List.of(results.folder.resolve(Reports.PAGE)));
  }

  private void open(int width) {
    Browser.resize(browser, width, false);
    Browser.open(browser, results.folder.resolve(Reports.PAGE));
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static List<String> shownControls() {
    return Stream.of("against", "threads", "choose")
        .filter(id -> find("#" + id).isDisplayed())
        .toList();
  }

  private static String traces(String expression) {
    return (String)
        browser.executeScript(
            "return arguments[0].data.map((trace) => " + expression + ").join(' | ')",
            find("figure.drawn .plot"));
  }

  @Test
  void aSweepOfWorkHasItsAnswerAndItsChartOnTheFirstScreenAndUnderEachValue() throws IOException {
    Map.of("100ns", 3.0, "1us", 1.3, "10us", 1.0)
        .forEach(
            (work, lead) -> {
              results.runs(new Cell("spsc", "virtual", 1000, 2, Map.of("work", work)), 1);
              results.runs(new Cell("spsc", "go", 1000, 2, Map.of("work", work)), lead);
            });
    results.report();
    open(1280);

    assertThat(find(".findings li").getText())
        .contains(
            "Go ran 3.0× as fast as virtual threads at work=100ns", "under 10% from about 10 µs");
    assertThat(Browser.isInView(browser, find("figure.drawn .plot"))).isTrue();
    assertThat(traces("trace.y.map(Number)")).contains("| 3,1.3,1 |");
    assertThat(shownControls()).containsExactly("against");
    browser.findElements(By.cssSelector(".grid tbody th a")).getLast().click();
    assertThat(find("section:not([hidden]) figure.drawn").getText())
        .contains("by the work", "10 µs");
  }

  @ParameterizedTest
  @CsvSource({"10.1, Gate passed, same", "8, Gate unclear, unclear"})
  void aGateShowsItsVerdictOnAPhoneAndTheMatchesBehindIt(double last, String gate, String verdict)
      throws IOException {
    results.inMatches(cell("spsc", "virtual"), 10, 10.1, 10.2, 10.1, 10, 10.2);
    results.inMatches(cell("spsc", "virtual+zgc"), 10.1, 10, 10.3, last, 10.1, last);
    results.gated(Optional.empty(), false);
    open(390);

    assertThat(find("#gate").getText()).startsWith(gate).contains("5%");
    assertThat(find("#view").getText()).contains("The threshold is 5%", "M ops/s");
    WebElement word = find("[data-label=verdict] a");
    assertThat(word)
        .matches(link -> Browser.isInView(browser, link))
        .extracting(WebElement::getText)
        .isEqualTo(verdict);
    word.click();
    assertThat(find(".open .runs").getText())
        .containsSubsequence(
            "match",
            "virtual, ops/s",
            "virtual+zgc, ops/s",
            "1 10.0M 10.1M 1.01×",
            "2 10.1M 10.0M 0.990×");
  }

  @Test
  void aSizingInWhichNoRatePassesSaysWhyAndMarksEachOnANumericAxis() throws IOException {
    for (int rate : new int[] {4, 87, 1000}) {
      results.runs(
          new Cell("service", "virtual", 1000, 2, Map.of("rate", "" + rate, "slo", "100ms")),
          1,
          line -> line.put("lat_p99_ns", 3e8));
    }
    results.report();
    open(1280);

    assertThat(find(".findings").getText())
        .startsWith(
            "Virtual threads carried none of the tested rates. At 4/s, p99 was 300 ms, over the"
                + " target.");
    assertThat(Browser.isInView(browser, find("figure.drawn .plot"))).isTrue();
    assertThat(traces("trace.mode + ' ' + trace.x.map(Number) + ' ' + Number(trace.y[0])"))
        .contains("lines+markers 4,87,1000 300000000 | markers 4,87,1000 300000000 | lines ")
        .endsWith(" 100000000");
    assertThat(find("#view").getText())
        .containsSubsequence("Rates that failed", "4/s", "87/s", "1000/s");
    assertThat(shownControls()).isEmpty();
  }

  @Test
  void aDeadlockLeadsToItsFirstPinnedFrame() throws IOException {
    String dump =
        "#1 \"main\"\n"
            + "  Frame.of(Main)\n".repeat(99)
            + "\n#28 virtual\n  VirtualThread.parkOnCarrierThread()\n  Shop.order()";
    results.runs(
        cell("monitor", "virtual"),
        1,
        line -> line.put("outcome", "deadlock").put("thread_dump", dump));
    results.report();
    open(390);

    assertThat(shownControls()).isEmpty();
    browser.findElement(By.linkText("deadlock")).click();
    assertThat(find(".open mark"))
        .matches(frame -> Browser.isInView(browser, frame))
        .extracting(WebElement::getText)
        .asString()
        .contains("parkOnCarrierThread");
  }
}
