package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import lib.report.Reports;
import lib.report.write.Summary;
import lib.results.Cause;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Format;
import lib.results.Gap;
import lib.results.Metrics;
import lib.results.Wording;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.report.Results.Written;

/** What a report opens with, and the doubts that go with its numbers. */
class AnswersTest {
  private Results results;

  @BeforeEach
  void start(@TempDir Path folder) {
    results = new Results(folder);
  }

  private static Cell channel(String impl, int threads, String capacity) {
    return new Cell("spsc", impl, 1000, threads, Map.of("capacity", capacity));
  }

  /** Go is 3 and 7 times as fast where messages block, and as fast where they take work. */
  private void measureKinds(double coresOfVirtual) {
    var cause =
        new Cause(
            List.of("go"),
            List.of("virtual"),
            "{ahead} stays on one CPU.",
            Metrics.CORES_USED,
            1.25,
            1.5);
    Map.of("spsc", 7, "pingpong", 3, "select", 1)
        .forEach(
            (name, rate) -> {
              results.word(
                  name,
                  Figure.RATE,
                  Map.of(),
                  Wording.titled("The " + name)
                      .ofKind(rate > 1 ? "Blocking" : "Working")
                      .explainedBy(cause));
              results
                  .runs(cell(name, "virtual"), 1, Results.cores(coresOfVirtual))
                  .runs(cell(name, "go"), rate, Results.cores(1));
            });
  }

  @Test
  void aReportOpensWithRangesByKindAndThenTheirCauses() throws IOException {
    measureKinds(1.9);
    Written written = results.report();

    assertThat(written.markdown())
        .containsSubsequence(
            "## Speed by kind of work",
            "| On 2 CPUs | Go |",
            "| Blocking (2 cases) | 3.0–7.0× |",
            "- **Blocking")
        .contains("| Working | ≈1.00× |")
        .doesNotContainIgnoringCase("mean");
    assertThat(written.findings())
        .containsExactly(
            "Blocking: Go ran 3.0–7.0× as fast as virtual threads. Go stays on one CPU. Cores used"
                + " in spsc: 1.00 for Go, 1.90 for virtual threads.",
            "Working: Go ran ≈1.00× as fast as virtual threads, which counts as the same.");
    assertThat(results.against("go").findings().getFirst())
        .startsWith("Blocking: virtual threads ran 0.14–0.33× as fast as Go. Go stays on one CPU.");
  }

  @Test
  void aCauseThatTheRunDoesNotBearOutIsPrintedNowhere() throws IOException {
    measureKinds(1.1);
    Written written = results.report();

    assertThat(written.findings().getFirst()).startsWith("Blocking: Go ran 3.0–7.0× as fast");
    assertThat(written.prose()).noneMatch(text -> text.contains("stays on one CPU"));
    assertThat(written.details()).doesNotContain("stays on one CPU");
  }

  @Test
  void aCaseWithNoKindGivesEachSideItsBestCase() throws IOException {
    results.runs(cell("spsc", "virtual"), 8).runs(cell("select", "virtual"), 1);
    assertThat(results.report().findings()).isEmpty();

    results.runs(cell("spsc", "platform"), 1).runs(cell("select", "platform"), 2);
    assertThat(results.report().findings())
        .containsExactly(
            "What spsc measures: OS threads ran 0.13× as fast as virtual threads. What select"
                + " measures: OS threads ran 2.0× as fast as virtual threads.");
  }

  @Test
  void theAnswerAboutAVariantComesFirst() throws IOException {
    results
        .runs(cell("spsc", "virtual"), 2)
        .runs(cell("spsc", "virtual+zgc"), 1)
        .runs(cell("spsc", "go"), 4);

    assertThat(results.report().findings().getFirst())
        .isEqualTo("In spsc, virtual+zgc ran 0.500× as fast as virtual.");
  }

  @Test
  void aSweepsTitlesFollowItsParameterAndItsAnswerNamesTheCpus() throws IOException {
    results.word(
        "spsc",
        Figure.RATE,
        Map.of("capacity", "1024"),
        Wording.titled("{capacity} slots").ofKind("Buffered").counting("messages"));
    for (int threads = 1; threads <= 2; threads++) {
      results
          .runs(channel("virtual", threads, "1"), 1)
          .runs(channel("go", threads, "1"), 3 * threads);
      results
          .runs(channel("virtual", threads, "64"), 4)
          .runs(channel("go", threads, "64"), threads);
    }
    Written written = results.report();

    assertThat(written.findings().getFirst())
        .isEqualTo(
            "On 2 CPUs, Go ran 6.0× as fast as virtual threads at capacity=1, and 0.50× at"
                + " capacity=64.");
    assertThat(written.markdown())
        .contains("| 1 slot: messages/s, 1 CPU", "| 64 slots: messages/s, 2 CPUs")
        .doesNotContain("1024", "Buffered");
    assertThat(written.details()).doesNotContain("1024");
  }

  @Test
  void aDoubtOfEitherSideGoesIntoItsRatioAndItsSentence() throws IOException {
    results
        .runs(cell("spsc", "virtual"), 1, line -> line.put("settled", false))
        .runs(cell("spsc", "go"), 3);
    results.runs(cell("select", "virtual"), 1).runs(cell("select", "go"), 2);

    assertThat(results.against("virtual").markdown())
        .contains("Go ran 3.0×† as fast", "(spsc) | 1.00M† | 3.0×† |", "(select) | 1.00M | 2.0× |")
        .containsOnlyOnce("† is unsure");
    assertThat(results.folder.resolve(Reports.MARKDOWN))
        .content()
        .contains("3.0×[†](details.md#spsc)");
  }

  @Test
  void onlyAWideFigureAnUnsettledJvmAndDisturbedRunsAreUnsure() throws IOException {
    results.word("spsc", Figure.RATE, Map.of(), Wording.titled("Case").showing(Metrics.P99, "p99"));
    results.runsAt(cell("spsc", "platform"), 4.6, 5, 6, 6, 9, 17.5);
    results.runs(cell("spsc", "virtual"), 3, line -> line.put("disturbed", true));
    results.runs(cell("spsc", "go"), 2, line -> line.put("settled", false).put("lat_p99_ns", 1000));
    results.run(cell("spsc", "go"), 2, line -> line.put("lat_p99_ns", 11_000));
    Written written = results.report();

    assertThat(written.markdown()).contains("| **6.00M**† | 3.00M† | 2.00M |", "| 1.00 µs† |");
    assertThat(written.details())
        .contains(
            "OS threads: ops/s ranged from 4.60M to 17.5M",
            "Virtual threads: other load disturbed 6 of 6 runs",
            "p99 ranged from 1.00 µs to 11.0 µs");
  }

  @Test
  void aRatioThatIsNotTheQuotientOfItsFiguresIsSaidToBePaired() throws IOException {
    results.inMatches(cell("spsc", "virtual"), 10, 15, 12);
    results.inMatches(cell("spsc", "go"), 20, 30, 24);
    assertThat(results.against("virtual").markdown()).contains("| 2.0× |").doesNotContain("paired");

    results.inMatches(cell("select", "virtual"), 10, 15, 12);
    results.inMatches(cell("select", "go"), 20, 30, 19);
    assertThat(results.against("virtual").markdown()).contains("Ratios are paired");
  }

  @ParameterizedTest
  @CsvSource({
    "lag_p99_ns, 2.8e7, generator was itself 28.0 ms late",
    "steal_pct, 7, hypervisor took 7%"
  })
  void aLatencyThatTheMachineSpoiledIsNotRanked(String field, double value, String why)
      throws IOException {
    results.runs(
        cell("openloop", "virtual"),
        1,
        line -> line.put("lat_p99_ns", 84_000).put("lag_p99_ns", 61_000));
    results.runs(
        cell("openloop", "go"), 1, line -> line.put("lat_p99_ns", 29_000_000).put(field, value));
    Written written = results.against("virtual");
    assertThat(written.column("standing")).containsExactly("virtual=", "go=");
    assertThat(written.markdown()).contains("| 84.0 µs | –¹ |").doesNotContain("×");
    assertThat(written.details()).contains(why);
  }

  @Test
  void mediansThatContradictTheirRatioGiveWayToTheRangeOfTheRuns() throws IOException {
    results.inMatches(cell("spsc", "virtual"), 10, 40, 30);
    results.inMatches(cell("spsc", "virtual+zgc"), 20, 80, 15);
    assertThat(results.report().markdown())
        .containsPattern("\\| 10.0M – 40.0M ops/s† \\| 15.0M – 80.0M ops/s† \\| 2.00×");
  }

  @Test
  void aSmokeRunSaysWhatWorkedAndNoSpeed() throws IOException {
    results.profile = "smoke";
    for (String impl : List.of("virtual", "virtual+zgc", "go")) {
      results.run(cell("spsc", impl), 7, line -> line.put("warmup_passes", 0));
      results.run(
          new Cell("service", impl, 1000, 2, Map.of("rate", "600", "slo", "100ms")),
          7,
          line -> line.put("warmup_passes", 2).put("lat_p99_ns", 7e6));
    }
    Written written = results.fault(cell("spsc", "platform"), "error", "it broke").against("go");
    assertThat(written.terminal()).contains("6 of 7 cells worked.", "it broke");
    assertThat(List.of(written.terminal(), written.markdown()))
        .allSatisfy(text -> assertThat(text).doesNotContain("7.00M", "What load", "Findings", "×"));
  }

  @Test
  void theChartIsAnSvgFileWithAMarkForEachRatio() throws Exception {
    results
        .runs(cell("spsc", "virtual"), 1)
        .runs(cell("spsc", "go"), 4)
        .runs(cell("spsc", "<a&b>"), 0.001);
    assertThat(results.report().markdown())
        .contains("![Speed against virtual threads, on 2 CPUs](chart.svg)");
    Path chart = results.folder.resolve(Summary.CHART);
    var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(chart.toFile());
    assertThat(svg.getDocumentElement().getTextContent()).contains("<a&b>", "1000×", "4× faster");
    // The mark of go is on the tick for 4.
    assertThat(Files.readString(chart))
        .containsPattern("(?s)x=\"([\\d.]+%)\"[^>]*>4× faster.*#shape1\" x=\"\\1\"");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 'hand-off between cores.\n'",
    "250, 'two states: 20% of the time the gap was another, typically 240 ns. Turns were put off"
        + " then, and 0%'"
  })
  void theReportGivesTheGapAndAnySecondState(int putOffMs, String says) throws IOException {
    var gaps = List.of(new Gap(240, putOffMs, true), new Gap(55, 1000, false));
    results.runs(
        cell("spsc", "virtual"), 1, line -> line.set("gaps", Format.JSON.valueToTree(gaps)));
    assertThat(results.report().markdown()).contains("A cache line takes 55", says);
  }

  @Test
  void aShortenedPassHasItsRateAndTheTimeOfItsCellsSizeButIsNoColdFigure() throws IOException {
    results.runs(
        cell("spsc", "virtual"),
        1,
        line ->
            line.put("pass_size", 250_000)
                .put("ops", 250_000)
                .put("wall_ns", 50e6)
                .putArray("warmup_ns")
                .add(1));
    Results.Written written = results.report();
    assertThat(written.column("ops_median")).containsExactly("virtual=5000000");
    assertThat(written.column("wall_ms_median")).containsExactly("virtual=200");
    assertThat(written.column("cold_ms_median")).containsExactly("virtual=");
  }
}
