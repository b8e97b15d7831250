package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import lib.report.compare.Gate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        .contains("Gate passed", "in 1 cell", "not judged: spsc, virtual, 2 threads");
    assertThat(gated(true).gate().result()).isEqualTo(Gate.Result.REGRESSED);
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

    now.offered.put("spsc", List.of("virtual"));
    assertThat(gated(false).gate().message())
        .startsWith("Gate failed")
        .contains("spsc, platform, 2 threads: its script was deleted or renamed");
  }

  @Test
  void renamingTheOnlyScriptFailsItToo() throws IOException {
    old.runs(cell("spsc", "platform"), 1);
    now.runs(cell("spsc", "virtual"), 1).offered.put("spsc", List.of("virtual"));
    assertThat(gated(false).gate().result()).isEqualTo(Gate.Result.REGRESSED);
  }

  @Test
  void aPairWhoseBaseFailedIsNamed() throws IOException {
    now.runs(cell("spsc", "virtual"), 1).runs(cell("spsc", ZGC), 1);
    now.fault(cell("select", "virtual"), "error", "it broke").runs(cell("select", ZGC), 1);
    assertThat(gated(false).gate().cells())
        .containsExactly("not judged: select, virtual+zgc, 2 threads: virtual is error");
  }

  @Test
  void anUnclearPairFailsOnlyOnRequest() throws IOException {
    now.runs(cell("select", "virtual"), 10).runs(cell("select", ZGC), 20);
    assertThat(gated(true).gate().message()).contains("Gate passed", "judged is the variant");
    now.runs(cell("spsc", "virtual"), 10);
    DoubleStream.of(7, 8, 8.5, 9, 11, 12)
        .forEach(rate -> now.run(cell("spsc", ZGC), rate, _ -> {}));
    assertThat(gated(false).gate().announce(0)).isZero();
    assertThat(gated(true).gate().announce(0)).isEqualTo(3);
  }

  @Test
  void theReportsOpenWithTheVerdictAndForOnePairAreShort() throws IOException {
    now.runs(cell("spsc", "virtual"), 10).runs(cell("spsc", ZGC), 5);
    Results.Written written = gated(false);
    assertThat(written.markdown()).startsWith("# Handoff results\n\n**Gate failed in 1 cell.**");
    assertThat(written.markdown().lines()).hasSizeLessThan(25);
    assertThat(written.html())
        .containsPattern("</h1>\\s*<div id=\"gate\"[^>]*><p><strong>Gate failed")
        .doesNotContain("id=\"grid0\"");
  }
}
