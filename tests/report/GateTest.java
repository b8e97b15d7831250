package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;
import static tests.report.Results.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import lib.report.compare.Gate;
import lib.results.Figure;
import lib.results.Format;
import lib.results.Group;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.ResultSet;
import lib.results.Tier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which a gate could pass by accident. */
class GateTest {
  private static final String ZGC = "virtual+zgc";
  private Results old;
  private Results now;

  @BeforeEach
  void create(@TempDir Path folder) {
    old = new Results(folder.resolve("old"));
    now = new Results(folder.resolve("now"));
  }

  private Results.Written gated(boolean failOnUnclear) throws IOException {
    return now.gated(Optional.of(old).filter(set -> !set.planned.isEmpty()), failOnUnclear);
  }

  @Test
  void aColdJvmGetsNoVerdictAndAGateWithNothingElseCannotPass() throws IOException {
    now.runs(cell("spsc", "virtual"), 1, line -> line.put("warmup_passes", 0));
    now.runs(cell("spsc", ZGC), 2, line -> line.put("warmup_passes", 0));
    Results.Written written = gated(false);
    assertThat(written.compared("verdict")).containsExactly(ZGC + "=cold");
    assertThat(written.compared("p")).containsExactly(ZGC + "=");
    assertThat(written.gate().announce(0)).isEqualTo(2);
    assertThat(written.prose()).noneMatch(text -> text.contains("faster"));
  }

  @Test
  void aColdBaselineIsNamedAndANativePeerIsStillJudged() throws IOException {
    for (String impl : List.of("virtual", "go")) {
      old.runs(cell("spsc", impl), 1, line -> line.put("warmup_passes", 0));
      now.runs(cell("spsc", impl), 1, line -> line.put("warmup_passes", 9));
    }
    assertThat(gated(false).gate().message())
        .contains("Gate cannot pass: 1 cell could not", "not judged: spsc, virtual, 2 threads");
    assertThat(gated(false).compared("verdict")).contains("go=same");
  }

  @Test
  void aDeletedScriptFailsTheGateAndOneThatWasNotChosenIsNamed() throws IOException {
    old.runs(cell("spsc", "virtual"), 1).runs(cell("spsc", "platform"), 1);
    now.runs(cell("spsc", "virtual"), 1).runs(cell("select", "virtual"), 1);
    now.offered.put("spsc", List.of("virtual", "platform"));
    assertThat(gated(false).gate().message())
        .startsWith("Gate passed")
        .contains("spsc, platform, 2 threads: only the baseline has it")
        .contains("select, virtual, 2 threads: the baseline lacks it");
    assertThat(gated(true).gate().announce(0)).isEqualTo(2);

    now.offered.put("spsc", List.of("virtual"));
    assertThat(gated(false).gate().message())
        .startsWith("Gate failed")
        .contains("spsc, platform, 2 threads: its script was deleted or renamed");
  }

  @Test
  void renamingTheOnlyScriptFailsItToo() throws IOException {
    old.runs(cell("spsc", "platform"), 1);
    now.runs(cell("spsc", "virtual"), 1).offered.put("spsc", List.of("virtual"));
    assertThat(gated(false).gate().decision()).isEqualTo(Gate.Decision.REGRESSED);
  }

  @Test
  void aPairWhoseBaseFailedIsNamed() throws IOException {
    now.runs(cell("spsc", "virtual"), 1).runs(cell("spsc", ZGC), 1);
    now.fault(cell("select", "virtual"), "error", "it broke").runs(cell("select", ZGC), 1);
    assertThat(gated(false).gate().cells())
        .containsExactly("not judged: select, virtual+zgc, 2 threads: virtual is error");
    assertThat(gated(false).gate().announce(1)).isEqualTo(2);
  }

  @Test
  void anUnclearPairFailsOnlyOnRequest() throws IOException {
    now.runs(cell("select", "virtual"), 10).runs(cell("select", ZGC), 20);
    assertThat(gated(true).gate().message()).contains("Gate passed", "judged is the variant");
    now.runs(cell("spsc", "virtual"), 10);
    now.runsAt(cell("spsc", ZGC), 7, 8, 8.5, 9, 11, 12);
    assertThat(gated(false).gate().announce(0)).isZero();
    assertThat(gated(false).gate().verdict()).startsWith("Gate unclear").doesNotContain("passed");
    assertThat(gated(true).gate().announce(0)).isEqualTo(3);
  }

  @Test
  void theReportsOpenWithTheVerdictAndForOnePairAreShort() throws IOException {
    now.runs(cell("spsc", "virtual"), 10).runs(cell("spsc", ZGC), 5);
    Results.Written written = gated(false);
    assertThat(written.markdown())
        .containsPattern("^# Handoff results\n\n.*\n\n\\*\\*Gate failed in 1 cell");
    assertThat(written.markdown().lines())
        .hasSizeLessThan(30)
        .filteredOn(line -> line.startsWith("| --- |"))
        .hasSize(1);
    assertThat(written.html())
        .containsPattern("<main[^>]*>\\s*<div id=\"gate\"[^>]*><strong>Gate failed");
  }

  private int exitCode() throws IOException {
    return gated(false).gate().announce(0);
  }

  @Test
  void aBaseThatCrashedOnceIsJudgedByItsOtherRuns() throws IOException {
    now.fault(cell("spsc", "virtual"), "error", "it broke").runs(cell("spsc", "virtual"), 3);
    now.runs(cell("spsc", ZGC), 1);
    assertThat(exitCode()).isEqualTo(3);
  }

  @Test
  void whatWasPlannedAndNotMeasuredCannotPass() throws IOException {
    now.runs(cell("spsc", "virtual"), 1).runs(cell("spsc", ZGC), 1);
    assertThat(exitCode()).isZero();
    now.complete = false;
    assertThat(gated(false).gate().verdict()).startsWith("Gate cannot pass: the run is unfinished");

    now.complete = true;
    now.planned.addAll(List.of(cell("select", "virtual"), cell("select", ZGC)));
    assertThat(gated(false).gate().message()).contains("cannot pass", "it was not measured");
    now.runs(cell("fib", "virtual"), 2).runs(cell("fib", ZGC), 1);
    assertThat(exitCode()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"3, 60, slower", "0, 0.5, slower", "60, 3, faster", "3, 3, same"})
  void failuresAreJudgedBeforeLatency(double before, double after, String verdict)
      throws IOException {
    Consumer<ObjectNode> atTheDeadline = line -> line.put("lat_p99_ns", 1_000_000_000);
    now.runs(cell("service", "virtual"), 1, atTheDeadline.andThen(metric("failed_pct", before)));
    now.runs(cell("service", ZGC), 1, atTheDeadline.andThen(metric("failed_pct", after)));
    assertThat(gated(false).compared("verdict")).containsExactly(ZGC + "=" + verdict);
    assertThat(gated(false).compared("figure")).containsExactly(ZGC + "=failed");
  }

  @ParameterizedTest
  @CsvSource({"ok, deadlock, 3", "ok, degraded, 3", "deadlock, deadlock, 0", "deadlock, ok, 0"})
  void aHazardIsJudgedByItsOutcome(String before, String after, int exit) throws IOException {
    now.runs(
        cell("monitor", "virtual"), 1, line -> line.put("outcome", before).put("warmup_passes", 0));
    now.runs(cell("monitor", ZGC), 1, line -> line.put("outcome", after).put("warmup_passes", 0));
    assertThat(exitCode()).isEqualTo(exit);
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0", "5, 0, 0", "0, 50, 3"})
  void aFigureMayBeZeroButNotLost(double before, double after, int exit) throws IOException {
    Metric errors = Metric.lowerIsBetter("errors", "errors", Metric.COUNT);
    now.declare("job", Group.OTHER, new Figure("errors"), errors);
    now.runs(cell("job", "virtual"), 1, metric("errors", before));
    now.runs(
        cell("job", ZGC),
        1,
        metric("errors", after).andThen(line -> line.put("variant_of", "virtual")));
    assertThat(exitCode()).isEqualTo(exit);

    Files.writeString(now.folder.resolve(Format.META), "{");
    assertThat(Results.gatedReport(now.folder, now.folder).gate().verdict())
        .startsWith("Gate cannot pass: meta.json is damaged");
  }

  @Test
  void againstAnOlderCommitTheWorkingTreeIsJudged() throws IOException {
    now.impls.add(
        new Meta.ImplInfo(
            "virtual+old",
            Tier.STOCK,
            "java",
            new Meta.Variant("virtual", "git-ref", "0a1b", true)));
    now.runs(cell("spsc", "virtual"), 1).runs(cell("spsc", "virtual+old"), 2.8);
    assertThat(exitCode()).isEqualTo(3);
    assertThat(gated(false).compared("base")).containsExactly("virtual=virtual+old");
    assertThat(gated(false).markdown()).contains("| virtual+old | virtual |");
  }

  @Test
  void aDetailNamedOutcomeMakesNoHazard() throws IOException {
    now.runs(cell("spsc", "virtual"), 3, line -> line.put("outcome", "ok"));
    now.runs(cell("spsc", ZGC), 1, line -> line.put("outcome", "ok"));
    assertThat(gated(false).compared("figure")).containsExactly(ZGC + "=ops/s");
    assertThat(gated(false).markdown()).doesNotContain("Hazards");
  }

  @Test
  void twoFailuresInOneRoundAreTwoFailures() throws IOException {
    for (int match : new int[] {20, 21}) {
      now.run(
          cell("spsc", "virtual"),
          1,
          line ->
              line.put("status", "error").put("round", 1).put("match", match).remove("wall_ns"));
    }
    assertThat(ResultSet.read(now.save()).getFirst().runs()).hasSize(2);
  }
}
