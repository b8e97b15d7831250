package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import lib.report.write.Summary;
import lib.results.Cell;
import lib.results.Format;
import lib.results.Gap;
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

  private List<String> answers() throws IOException {
    return results.report().markdown().lines().filter(line -> line.startsWith("**")).toList();
  }

  @Test
  void anAnswerIsOfAFixedPairAndGivesTheOtherSideItsCase() throws IOException {
    results
        .runs(cell("spsc", "virtual"), 8)
        .runs(cell("spsc", "platform"), 1)
        .runs(cell("spsc", "go"), 4);
    results
        .runs(cell("select", "virtual"), 1)
        .runs(cell("select", "platform"), 2)
        .runs(cell("select", "go"), 8);
    assertThat(answers())
        .containsExactly(
            "**Virtual or OS threads?** virtual is 2.0× as fast as platform (2.0–2.0, mean of 2"
                + " cases), and 8.0× in spsc, but platform wins select by 2.0×.",
            "**Would Go be faster?** go is 2.0× as fast as virtual (2.0–2.0, mean of 2 cases), and"
                + " 8.0× in select, but virtual wins spsc by 2.0×.");
  }

  @Test
  void aTieRecommendsNothingAndOneImplementationAnswersNothing() throws IOException {
    results.runs(cell("spsc", "virtual"), 2).runs(cell("select", "virtual"), 1);
    assertThat(answers()).isEmpty();
    results.runs(cell("spsc", "platform"), 1).runs(cell("select", "platform"), 2);
    assertThat(answers())
        .singleElement()
        .asString()
        .contains("platform and virtual are too close to call over 2 cases");
  }

  @Test
  void aCaseCountsOnceHoweverManySizesItHas() throws IOException {
    for (long size : new long[] {1000, 2000, 3000}) {
      results
          .runs(new Cell("spsc", "virtual", size, 2, Map.of()), 2)
          .runs(new Cell("spsc", "go", size, 2, Map.of()), 1);
    }
    results.runs(cell("select", "virtual"), 1).runs(cell("select", "go"), 4);
    assertThat(results.against("virtual").markdown())
        .contains("go is 1.4× as fast", "mean of 2 speeds |  | 1.41× |", "measures, n = 2K (spsc)");
  }

  @Test
  void theAnswerAboutAVariantComesFirst() throws IOException {
    results
        .runs(cell("spsc", "virtual"), 2)
        .runs(cell("spsc", "virtual+zgc"), 1)
        .runs(cell("spsc", "go"), 4);
    assertThat(answers().getFirst())
        .startsWith("**Did it change?** In spsc, virtual+zgc is 0.50× as fast as virtual");
  }

  @Test
  void aDoubtOfEitherSideGoesIntoItsRatioItsMeanAndItsAnswer() throws IOException {
    results
        .runs(cell("spsc", "virtual"), 1, line -> line.put("settled", false))
        .runs(cell("spsc", "go"), 2);
    results.runs(cell("select", "virtual"), 1).runs(cell("select", "go"), 2);
    assertThat(results.against("virtual").markdown())
        .contains(
            "go is 2.0×† as fast",
            "(spsc) | 1.00M† | 2.00×† |",
            "(select) | 1.00M | 2.00× |",
            "speeds |  | 2.00×† |")
        .containsOnlyOnce("† is too unsure");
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
    assertThat(written.markdown()).contains("| 84.0 µs | – |").doesNotContain("×");
    assertThat(written.details()).contains(why);
  }

  @Test
  void mediansThatContradictTheirRatioGiveWayToTheRangeOfTheRuns() throws IOException {
    results.inMatches(cell("spsc", "virtual"), 10, 40, 30);
    results.inMatches(cell("spsc", "virtual+zgc"), 20, 80, 15);
    assertThat(results.report().markdown())
        .containsPattern("\\| 10.0M – 40.0M \\| 15.0M – 80.0M†? \\| 2.00×");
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
        .allSatisfy(text -> assertThat(text).doesNotContain("7.00M", "Sizing", "Answers", "×"));
  }

  @Test
  void theChartIsAnSvgFileWithAMarkForEachRatio() throws Exception {
    results
        .runs(cell("spsc", "virtual"), 1)
        .runs(cell("spsc", "go"), 4)
        .runs(cell("spsc", "<a&b>"), 0.001);
    assertThat(results.report().markdown())
        .contains("![Speed against virtual on 2 threads](chart.svg)");
    Path chart = results.folder.resolve(Summary.CHART);
    var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(chart.toFile());
    assertThat(svg.getDocumentElement().getTextContent()).contains("<a&b>", "◂1000×", "4× faster");
    // The mark of go is on the tick for 4.
    assertThat(Files.readString(chart))
        .containsPattern("(?s)M(\\d+)\\.0 74.0V[^>]*>[^>]*>4× faster.*#shape1\" x=\"\\1\\.0\"");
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
