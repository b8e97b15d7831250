package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lib.report.Reports;
import lib.report.compare.Gate;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Tier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.report.Results.Written;

/** Ratios to a rival, and {@code --against}. */
class RivalsTest {
  private Results results;

  @BeforeEach
  void start(@TempDir Path folder) {
    results = new Results(folder);
  }

  @Test
  void theJvmsFlagsAreNamedBesideARatioToOneWithout() throws IOException {
    results.impls.add(new Meta.ImplInfo("virtual+defaults", Tier.STOCK, "java", null, false, true));
    results.runs(cell("spsc", "virtual"), 4, line -> line.put("heap_max_kb", 1 << 20));
    results.runs(cell("spsc", "platform"), 1, line -> line.put("heap_max_kb", 1 << 20));
    assertThat(results.report().markdown()).doesNotContain("have a heap of");

    results.runs(cell("spsc", "virtual+defaults"), 8, line -> line.put("heap_max_kb", 6 << 20));
    assertThat(results.report().markdown())
        .contains("have a heap of 1.00 GiB, fixed", "virtual+defaults ran 2.0× as fast as virtual");
  }

  @Test
  void whatARunSaysItUsesGoesBeforeTheGlossary() throws IOException {
    results.runs(cell("spsc", "virtual"), 1);
    results.runs(cell("spsc", "go"), 2, line -> line.putObject("details").put("uses", "a ring"));
    assertThat(results.report().details()).contains("go is Go, stock: goroutines; a ring.");
  }

  @Test
  void everyReportGivesRatiosToTheRivalInWords() throws IOException {
    results.runs(cell("spsc", "go"), 10).runs(cell("spsc", "fibers"), 30);
    results.runsAt(cell("spsc", "virtual"), 5, 7, 7.6, 7.6, 11, 12);
    results.runs(cell("select", "virtual"), 1);
    Written written = results.against("go");
    assertThat(List.of(written.terminal(), written.markdown()))
        .allSatisfy(
            report ->
                assertThat(report)
                    .containsPattern("≈0.76×†?[ |]+10.0M")
                    .contains("our fibers ran 3.0× as fast as Go")
                    .containsOnlyOnce("≈ is too close to call"));
    assertThat(written.details())
        .contains("| × Go |")
        .containsPattern("Virtual threads .* ≈0.76×†? \\(.{7,11}\\)")
        .containsPattern("Our fibers .* 3.0× \\(.{7,11}\\)");
    assertThat(written.compared("base")).containsExactly("virtual=go", "fibers=go");
    assertThat(written.compared("verdict")).containsExactly("virtual=unclear", "fibers=faster");
  }

  @Test
  void aSlowerRivalIsNoRegressionAndAVariantIsListedOnce() throws IOException {
    results.runs(cell("spsc", "virtual"), 10).runs(cell("spsc", "virtual+zgc"), 10);
    Written written = results.runs(cell("spsc", "go"), 1).against("virtual");
    assertThat(written.compared("verdict")).containsExactly("virtual+zgc=same", "go=slower");
    assertThat(written.gate().decision()).isEqualTo(Gate.Decision.PASSED);
  }

  @Test
  void anUnknownRivalIsRefusedWithTheNames() {
    results.runs(cell("spsc", "virtual"), 1).runs(cell("spsc", "go"), 1);
    assertThatThrownBy(() -> results.against("og"))
        .isInstanceOf(BadInput.class)
        .hasMessage("--against og is none of the implementations here: go, virtual");
    assertThat(results.folder.resolve(Reports.PAGE)).doesNotExist();
  }

  @Test
  void moreMemoryReadsAsMoreAndItsSpreadIsItsOwn() throws IOException {
    results.runs(cell("idle", "virtual"), 1, line -> line.put("bytes_per_task", 1000));
    Written written =
        results
            .runs(cell("idle", "go"), 1, line -> line.put("bytes_per_task", 3800))
            .against("virtual");
    assertThat(written.markdown())
        .contains(
            "memory (idle) | 1000 B | 3.8× |",
            "memory was 1000 B for virtual threads, 3.71 KiB for Go");

    assertThat(written.column("cv_pct")).containsExactly("virtual=0", "go=0");
  }

  @Test
  void anOsThreadIsNeverShownByItsHeap() throws IOException {
    results.runs(
        new Cell("idle", "platform", 10_000, 2, Map.of()),
        1,
        line -> line.put("bytes_per_task", 25_228).put("heap_bytes_per_task", 275));
    results.runs(
        new Cell("idle", "virtual", 10_000, 2, Map.of()),
        1,
        line -> line.put("bytes_per_task", 3000).put("heap_bytes_per_task", 828));
    Written written = results.report();
    assertThat(written.markdown())
        .contains(
            "memory (idle) | 24.6 KiB | –¹ |",
            "live heap | –² | 828 B |",
            "stack is outside the heap");
    assertThat(written.prose()).allSatisfy(report -> assertThat(report).doesNotContain("275 B"));
    assertThat(results.against("virtual").comparison()).isEmpty();
  }

  @Test
  void withoutResidentMemoryTheHeapHasItsRow() throws IOException {
    results.impls.add(new Meta.ImplInfo("mine", Tier.STOCK, "java", null, true, false));
    results.runs(cell("idle", "mine"), 1, line -> line.put("heap_bytes_per_task", 275));
    results.runs(cell("idle", "virtual"), 1, line -> line.put("heap_bytes_per_task", 828));
    assertThat(results.report().markdown())
        .contains("memory (idle) | –¹ | –² |", "live heap | –³ | 828 B |");
  }

  @Test
  void theTerminalShowsEveryThreadCount() throws IOException {
    results.runs(new Cell("spsc", "go", 1_000_000, 1, Map.of()), 3).runs(cell("spsc", "go"), 7);
    assertThat(results.report().terminal())
        .containsSubsequence("1 CPU", "3.00M", "2 CPUs", "7.00M");
  }

  @Test
  void cellsMayDifferInTheirNumberOfRuns() throws IOException {
    results
        .runs(cell("spsc", "go"), 1)
        .runs(cell("spsc", "virtual"), 2)
        .runs(cell("spsc", "virtual"), 2);
    assertThat(results.report().prose().getLast())
        .contains("6 to 12 runs a cell", "--reps 6", "--reps 12")
        .doesNotContain("M†");
  }

  @Test
  void theCommandToRepeatACellHasItsWarmupCpusAndVariant() throws IOException {
    results.warmup = 7;
    assertThat(results.runs(cell("spsc", "virtual+zgc"), 1).report().html())
        .contains(
            "--impls virtual --size 1000000 --threads 2 --reps 6 --warmup 7 --cpus 0,1 --variant ");
  }
}
