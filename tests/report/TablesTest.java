package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lib.report.write.Summary;
import lib.results.Cell;
import lib.results.Code;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.report.Results.Written;

/** The stock tables, those by count of CPUs, and the tuned table. */
class TablesTest {
  private Results results;

  @BeforeEach
  void start(@TempDir Path folder) {
    results = new Results(folder);
  }

  @Test
  void stockAndTunedEachHaveTheirOwnBoldAndTunedStandsBesideItsOwnRuntime() throws IOException {
    Map.of("virtual", 1, "go", 2, "fibers", 30, "go-tuned", 10)
        .forEach((impl, rate) -> results.runs(cell("spsc", impl), rate));

    assertThat(results.report().markdown())
        .containsSubsequence(
            "| On 2 CPUs | Virtual threads | Go |",
            "(spsc) | 1.00M | **2.00M** |",
            "## How far tuning goes",
            "| Virtual threads | Our fibers | Go | Tuned Go |",
            "(spsc) | 1.00M | **30.0M** (30×) | 2.00M | 10.0M (5.0×) |");
  }

  @Test
  void whatCannotBeRunSaysWhyAndAStandInIsMarked() throws IOException {
    results.word(
        "select",
        Figure.RATE,
        Map.of(),
        Wording.titled("Select")
            .lackedBy("platform", "no select")
            .standingIn("jox", "virtual", "with Jox"));
    results.offered.put("select", List.of("jox", "go"));
    results
        .runs(cell("spsc", "platform"), 1)
        .runs(cell("spsc", "virtual"), 1)
        .fault(cell("spsc", "go"), "skipped", "no such capacity");
    results.runs(cell("select", "jox"), 3).runs(cell("select", "go"), 6);
    Written written = results.report();

    assertThat(written.markdown().replace('\u00a0', ' '))
        .contains(
            "| OS threads | Virtual threads | Go |",
            "| 1.00M | 1.00M | n/a¹ |",
            "| n/a² | 3.00M³ | **6.00M** |",
            "¹ No such capacity. ² No select. ³ With Jox.");
    assertThat(written.findings()).noneMatch(text -> text.contains("Select"));
  }

  @Test
  void aCaseShowsTheRowsThatItsDefinitionNames() throws IOException {
    results.word(
        "spsc",
        Figure.RATE,
        Map.of(),
        Wording.titled("{n} naps")
            .showing(Metrics.WALL, "wall time")
            .showing(Metrics.P99, "lateness")
            .showing(Metrics.PEAK_RSS, "the process"));
    results
        .runs(
            cell("spsc", "virtual"),
            10,
            line -> line.put("lat_p99_ns", 5000).put("peak_rss_kb", 2048))
        .runs(cell("spsc", "go"), 20);

    assertThat(results.report().markdown())
        .contains(
            "| 1M naps: wall time (spsc) | 100 ms | **50.0 ms** |",
            "| 1M naps: lateness | 5.00 µs |",
            "| 1M naps: the process | 2.00 MiB |")
        .doesNotContain("10.0M");
  }

  @Test
  void unlikeWorkHasItsCureAndNoRankOrRatio() throws IOException {
    Map<String, String> blocking = Map.of("blocking", "yes");
    results.word(
        "blocks",
        Figure.RATE,
        blocking,
        Wording.titled("Blocks").ofKind("A mistake").curedBy("Do not block."));
    results
        .runs(new Cell("blocks", "virtual", 1000, 2, blocking), 50)
        .runs(new Cell("blocks", "go", 1000, 2, blocking), 1);

    for (Written written : List.of(results.report(), results.against("go"))) {
      assertThat(written.markdown())
          .contains("| 50.0M | 1.00M |", "is not ranked", "Do not block.")
          .doesNotContain("×", "**");
    }
  }

  @Test
  void aCaseOnFewerCpusHasATableAndAChartOfItsOwn() throws IOException {
    for (String name : List.of("spsc", "select")) {
      results.runs(cell(name, "virtual"), 1).runs(cell(name, "go"), 2);
    }
    results
        .runs(new Cell("spsc", "virtual", 1_000_000, 1, Map.of()), 8)
        .runs(new Cell("spsc", "go", 1_000_000, 1, Map.of()), 4);

    assertThat(results.report().markdown())
        .containsSubsequence(
            "## Channels\n",
            "(select)",
            "## Channels, by count of CPUs",
            "1 CPU (spsc) | **8.00M** | 4.00M |",
            "2 CPUs (spsc) | 1.00M | **2.00M** |",
            "(cpus.svg)");
    assertThat(results.folder.resolve(Summary.CPU_CHART))
        .content()
        .contains("measures, 1 CPU", "measures, 2 CPUs");
  }

  @Test
  void forkJoinOpensWithItsMeanRatioToTheBest() throws IOException {
    results.declare("tree", Group.FORK_JOIN, Figure.RATE);
    results
        .runs(cell("fib", "virtual"), 1)
        .runs(cell("fib", "go"), 4)
        .runs(cell("tree", "virtual"), 2)
        .runs(cell("tree", "go"), 1);

    assertThat(results.report().markdown())
        .contains("| Mean ratio to the best time, over these 2 | 2.5× | 1.5× |");
  }

  @Test
  void aFigureLeadsToItsScriptAndOnlyAShippedOneHasItsText() throws IOException {
    results.code =
        new Code(
            "0a1b2c3",
            Map.of(
                "spsc",
                Map.of(
                    "virtual",
                    List.of("workloads/virtual.java"),
                    "mine",
                    List.of("workloads/mine.java"))),
            Map.of("workloads/virtual.java", "a < b"));
    Written written =
        results
            .runs(cell("spsc", "virtual"), 1)
            .runs(
                cell("spsc", "mine"),
                2,
                line -> line.putObject("details").put("stripes", "64 wide"))
            .report();

    assertThat(written.details())
        .contains(
            "virtual is workloads/virtual.java",
            "mine is workloads/mine.java",
            "commit: 0a1b2c3",
            "stripes in the first run: 64 wide");
    assertThat(written.html())
        .contains(">a &lt; b</pre>", ">workloads/virtual.java</a>", "workloads/mine.java")
        .doesNotContain("mine.java</a>");
  }
}
