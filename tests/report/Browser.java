//DEPS org.seleniumhq.selenium:selenium-chrome-driver:4.35.0

package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import lib.results.Format;
import lib.runner.host.Tool;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import tests.support.FastTests;

/** Headless Chromium, with a record of its console and its requests. */
public final class Browser {
  /** Selenium warns of DevTools versions that it does not know, which these tests do not need. */
  private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

  private Browser() {}

  /** Skips the test if Chromium or its driver is not on the PATH. */
  public static ChromeDriver start() {
    FastTests.refuse("a browser");
    Optional<File> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
    Optional<File> driver = onPath("chromedriver");
    assumeTrue(chromium.isPresent() && driver.isPresent(), "needs chromium and chromedriver");
    SELENIUM_LOG.setLevel(Level.SEVERE);
    var options = new ChromeOptions().setBinary(chromium.get());
    options.addArguments("--headless", "--disable-gpu", "--disable-quic", "--window-size=1200,900");
    options.addArguments(
        "--disable-background-networking", "--disable-component-update", "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium's sandbox refuses to start as root.
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    options.setImplicitWaitTimeout(Duration.ofMinutes(1));
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver.get()).build(), options);
  }

  /** Opens a page, and forgets the requests before it, such as those of the start page. */
  public static void open(ChromeDriver browser, Path page) {
    browser.get("about:blank");
    log(browser, LogType.PERFORMANCE);
    browser.get(page.toUri().toString());
    if (page.endsWith("report.html")) {
      awaitReady(browser);
    }
  }

  /** Waits until a report has laid out its tables. */
  static void awaitReady(ChromeDriver browser) {
    browser.findElement(By.cssSelector("body.ready"));
  }

  /** That the console is empty, and that nothing was requested but these pages. */
  public static void assertSilentAndOffline(ChromeDriver browser, List<Path> opened)
      throws IOException {
    assertThat(log(browser, LogType.BROWSER)).isEmpty();
    List<String> requests = new ArrayList<>();
    for (String entry : log(browser, LogType.PERFORMANCE)) {
      JsonNode event = Format.JSON.readTree(entry).path("message");
      if (event.path("method").asText().equals("Network.requestWillBeSent")) {
        requests.add(event.at("/params/request/url").asText());
      }
    }
    // Plotly probes for WebP with an inline image, which is no request to anywhere.
    requests.removeIf(address -> address.startsWith("data:"));
    assertThat(requests).isEqualTo(opened.stream().map(page -> page.toUri().toString()).toList());
  }

  /** A screen of this width and 800 pixels' height, in the light or the dark scheme. */
  static void resize(ChromeDriver browser, int width, boolean dark) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    var scheme = Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light");
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
  }

  /** Whether it is on the screen, with nothing over the start of its first line. */
  static boolean isInView(ChromeDriver browser, WebElement element) {
    String script =
        "const box = arguments[0].getClientRects()[0]; return"
            + " arguments[0].contains(document.elementFromPoint(box.left + 3, box.top + 5))";
    return Boolean.TRUE.equals(browser.executeScript(script, element));
  }

  static long number(ChromeDriver browser, String expression) {
    return ((Number) Objects.requireNonNull(browser.executeScript("return " + expression)))
        .longValue();
  }

  /** The messages of one log since it was last read. */
  static List<String> log(ChromeDriver browser, String type) {
    return browser.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage).toList();
  }

  private static Optional<File> onPath(String name) {
    return Tool.find(name, Path.of("").toAbsolutePath()).map(Path::toFile);
  }
}
