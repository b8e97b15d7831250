package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lib.report.Reports;
import lib.report.compare.Gate;
import lib.report.compare.Gate.Decision;
import lib.results.BadInput;
import lib.results.Format;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.report.Results.Written;

class ComparingTest {
  private static final String ZGC = "virtual+zgc";
  @TempDir Path folder;

  private Results set(String name) {
    return new Results(folder.resolve(name));
  }

  @Test
  void aCollectorThatHidesItsTasksFromResidentMemoryIsJudgedByItsHeap() throws IOException {
    Results results = set("r");
    results.runs(
        cell("idle", "virtual"),
        1,
        line -> line.put("bytes_per_task", 900).put("heap_bytes_per_task", 650));
    results.runs(
        cell("idle", ZGC),
        1,
        line -> line.put("bytes_per_task", 4).put("heap_bytes_per_task", 1300));
    Written written = results.report();
    assertThat(written.compared("verdict")).containsExactly(ZGC + "=slower");
    assertThat(written.markdown()).contains("| 650 B | 1.27 KiB | 2.00× the live heap |");
    assertThat(written.column("standing")).containsExactly("virtual=", ZGC + "=");
  }

  @Test
  void everyReportShowsChangedCellsFirst() throws IOException {
    Results results = set("r");
    results.runs(cell("pingpong", "virtual"), 10).runs(cell("pingpong", ZGC), 10);
    results.runs(cell("select", "virtual"), 10).runs(cell("select", ZGC), 20);
    results.runs(cell("spsc", "virtual"), 10).runs(cell("spsc", ZGC), 8);
    Written written = results.report();

    assertThat(written.comparison())
        .startsWith("workload,size,threads,impl,base,ratio,ratio_ci_low,ratio_ci_high,p,verdict,");
    assertThat(written.compared("verdict"))
        .containsExactly(ZGC + "=slower", ZGC + "=faster", ZGC + "=same");
    assertThat(written.prose())
        .allSatisfy(
            report ->
                assertThat(report)
                    .containsSubsequence(
                        "1 slower, 1 faster, 1 same", "0.800×", "slower", "2.00×", "faster"));
    assertThat(written.html())
        .contains("-Dx=&lt;b&gt;", "--impls virtual ", "--variant ")
        .doesNotContain("-Dx=<b>");
    assertThat(written.gate().decision()).isEqualTo(Decision.REGRESSED);
    assertThat(written.gate().message()).contains("spsc, virtual+zgc").doesNotContain("select");
  }

  @ParameterizedTest
  @CsvSource({"idle, bytes_per_task", "openloop, lat_p99_ns"})
  void moreMemoryOrLatencyIsWorseWhateverTheRate(String workload, String field) throws IOException {
    Results results = set("r").runs(cell(workload, "virtual"), 10, line -> line.put(field, 500));
    Written written = results.runs(cell(workload, ZGC), 99, line -> line.put(field, 1000)).report();
    assertThat(written.compared("ratio")).containsExactly(ZGC + "=0.5");
    assertThat(written.gate().decision()).isEqualTo(Decision.REGRESSED);
  }

  @Test
  void anUnclearCellPassesAndSaysWhatWouldDecideIt() throws IOException {
    Results results = set("r").runs(cell("spsc", "virtual"), 10);
    results.runsAt(cell("spsc", ZGC), 7, 8, 8.5, 9, 11, 12);
    Written written = results.report();
    assertThat(written.prose())
        .allSatisfy(report -> assertThat(report).containsPattern("about \\d+ runs would decide"));
    assertThat(written.gate().decision()).isEqualTo(Decision.PASSED);
    assertThat(written.gate().message()).contains("Gate unclear");
  }

  @Test
  void linesAloneNameTheirBase() throws IOException {
    Results results =
        set("r")
            .runs(cell("spsc", "a"), 10)
            .runs(cell("spsc", "a+b"), 5, line -> line.put("variant_of", "a"));
    Files.delete(results.save().resolve(Format.META));
    assertThat(Results.report(List.of(results.folder), results.folder).compared("verdict"))
        .containsExactly("a+b=slower");
  }

  @Test
  void aTweakIsNoVariantAndNothingComparedIsNoPass() throws IOException {
    Written written =
        set("r").runs(cell("spsc", "go"), 10).runs(cell("spsc", "go+batch"), 5).report();
    assertThat(written.comparison()).isEmpty();
    assertThat(written.gate().decision()).isEqualTo(Decision.UNDECIDED);
  }

  @Test
  void aBaselineWarnsOfDriftAndNamesWhatDiffers() throws IOException {
    Results before = set("before").runs(cell("spsc", "go"), 10).runs(cell("select", "go"), 10);
    before.profile = "full";
    before.pinned = false;
    Written written = set("now").runs(cell("spsc", "go"), 10).against(before);
    assertThat(written.compared("base")).containsExactly("go=before");
    assertThat(written.column("runs")).containsExactly("go=6");
    assertThat(written.prose())
        .allSatisfy(
            report ->
                assertThat(report)
                    .contains(
                        "a drifting machine can pose as a change",
                        "pinning (off, now on); profile (full, now quick)",
                        "not compared: 1 cell")
                    .doesNotContain("CPU model"));
    assertThat(written.gate().decision()).isEqualTo(Decision.PASSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"invalid", "error", "timeout", "skipped"})
  void aCellThatNoLongerWorksFailsTheGate(String status) throws IOException {
    Results before = set("before").runs(cell("spsc", "go"), 10).runs(cell("select", "go"), 10);
    Written written =
        set("now")
            .runs(cell("spsc", "go"), 10)
            .fault(cell("select", "go"), status, "it broke")
            .against(before);
    assertThat(written.compared("verdict")).containsExactly("go=" + status, "go=same");
    assertThat(written.gate().decision()).isEqualTo(Decision.REGRESSED);
    assertThat(written.gate().message()).contains("it broke");
  }

  @Test
  void tooFewRunsOnEitherSideIsNoPass() throws IOException {
    Results few = set("few").run(cell("spsc", "go"), 10, line -> {});
    Results enough = set("enough").runs(cell("spsc", "go"), 10);
    for (Gate gate : List.of(few.against(enough).gate(), enough.against(few).gate())) {
      assertThat(gate.decision()).isEqualTo(Decision.UNDECIDED);
      assertThat(gate.message()).contains("--reps 6");
    }
  }

  @Test
  void noCellInCommonIsRefusedAndWritesNothing() {
    Results now = set("now").runs(cell("spsc", "go"), 10);
    assertThatThrownBy(() -> now.against(set("before").runs(cell("select", "go"), 10)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("must all be the same");
    assertThat(now.folder.resolve(Reports.PAGE)).doesNotExist();
  }
}
