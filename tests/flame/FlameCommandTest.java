package tests.flame;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import one.convert.Arguments;
import one.convert.FlameGraph;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import tests.report.Browser;
import tests.support.Invocation.Ended;
import tests.support.Needs;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

@Execution(ExecutionMode.CONCURRENT)
@Slow
class FlameCommandTest {
  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  private Ended flamegraph(String flags) throws Exception {
    return sandbox.flamegraph(flags + " --threads 1 --out f");
  }

  /** The stacks that a graph shows, a line each. */
  private String stacksOf(String graph) throws IOException {
    var collapsed = new ByteArrayOutputStream();
    FlameGraph.parse(sandbox.path(graph).toString(), new Arguments("--output", "collapsed"))
        .dump(collapsed);
    return collapsed.toString(StandardCharsets.UTF_8);
  }

  @Test
  @Release
  void aStoredRunGetsGraphsOfItsTimedPassesAndLinksToThem() throws Exception {
    Ended stored =
        sandbox.run(
            "--profile smoke --workloads cpu --impls sequential,platform --threads 1 --out r");
    assertThat(stored.status()).as(stored.toString()).isZero();
    Ended ended = flamegraph("--results r --impls sequential");
    assertThat(ended.status()).as(ended.toString()).isZero();
    String graph = "cpu-sequential-n-10001-threads-1.html";
    assertThat(stacksOf("f/" + graph))
        .contains("Timing.measure", "sequential.compute")
        .doesNotContain("Warmup.");
    assertThat(sandbox.text("f/index.md"))
        .contains("](" + graph + ")", " ops/s", "medians of r.")
        .containsPattern("\\d+% (lib.harness.SplitMix.mix|sequential.compute)")
        .doesNotContain("platform");
    assertThat(sandbox.text("r/details.md")).contains("(./../f/" + graph + ")");

    ChromeDriver browser = Browser.start();
    try {
      Browser.open(browser, sandbox.path("r/report.html"));
      browser.findElement(By.cssSelector(".grid td a")).click();
      browser.findElement(By.linkText("cpu flame graph")).click();
      assertThat(browser.getCurrentUrl()).endsWith(graph);
      browser.get(sandbox.path("f/index.html").toUri().toString());
      browser.findElement(By.partialLinkText("cpu sequential")).click();
      assertThat(browser.getTitle()).startsWith("cpu sequential");
      String before = drawing(browser);
      new Actions(browser).click(browser.findElement(By.id("inverted"))).perform();
      assertThat(drawing(browser)).isNotEqualTo(before);
      Browser.assertSilentAndOffline(
          browser,
          List.of(
              sandbox.path("r/report.html"),
              sandbox.path("f/" + graph),
              sandbox.path("f/index.html"),
              sandbox.path("f/" + graph)));
    } finally {
      browser.quit();
    }
  }

  @Test
  void aStoredRunKeepsItsGraphsWhenItIsMoved() throws Exception {
    sandbox.run("--profile smoke --workloads cpu --impls sequential --threads 1 --out r");
    Ended ended = sandbox.flamegraph("--results r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    Files.move(sandbox.path("r"), sandbox.path("moved"));
    ChromeDriver browser = Browser.start();
    try {
      Browser.open(browser, sandbox.path("moved/report.html"));
      for (String link : List.of("Hottest frames", "cpu sequential", "All flame", "Back to the")) {
        browser.findElement(By.partialLinkText(link)).click();
      }
      assertThat(browser.getCurrentUrl()).endsWith("/moved/report.html");
    } finally {
      browser.quit();
    }
  }

  private static String drawing(ChromeDriver browser) {
    return String.valueOf(
        browser.executeScript("return document.querySelector('canvas').toDataURL()"));
  }

  @Test
  @Release
  void theFlightRecorderKeepsAVirtualThreadsStackWhole() throws Exception {
    Ended ended = flamegraph("--workloads pingpong --impls virtual --jfr");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(stacksOf("f/pingpong-virtual-n-5000-threads-1.html"))
        .containsPattern(
            "VirtualThread.run.*;virtual.ping.*;java.util.concurrent.ArrayBlockingQueue.take");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--event cpu", "--jfr", "--event wall", "--event alloc"})
  @Release
  void setUpIsNotDrawn(String how) throws Exception {
    sandbox.copy("tests/harness/costly", "workloads/costly");
    Ended ended = flamegraph("--workloads costly " + how);
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(stacksOf("f/costly-spinner-n-2000-threads-1.html"))
        .contains("spinner.work")
        .doesNotContain("spinner.setUp", "spinner.tearDown");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1d", "1f", "1L", "0x1p0"})
  void aNumberInJavasSpellingIsRefused(String number) throws Exception {
    Ended ended = sandbox.flamegraph("--workloads cpu --out f --threads " + number);
    assertThat(ended.status()).isEqualTo(2);
    assertThat(ended.err()).contains("--threads", number).doesNotContain("\tat ");
  }

  @Test
  @Release
  void aNativePeerGoesThroughPerf() throws Exception {
    Needs.go();
    Needs.perf();
    Ended ended = flamegraph("--workloads spsc --impls go*");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(stacksOf("f/spsc-go-n-1000000-threads-1.html"))
        .containsPattern("main\\..*;runtime.chansend");
  }

  @Test
  void whatCannotBeProfiledSaysWhy() throws Exception {
    Needs.go();
    sandbox.byLauncher();
    Ended ended = flamegraph("--workloads cpu --impls sequential,go* --event lock");
    assertThat(ended.status()).isEqualTo(1);
    assertThat(sandbox.text("f/index.md"))
        .contains("error: the timed passes have no lock samples", "skipped: native peers");
    try (var files = Files.list(sandbox.path("f"))) {
      assertThat(files).hasSize(2);
    }
  }
}
