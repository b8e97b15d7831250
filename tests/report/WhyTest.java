package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import lib.results.Cell;
import lib.results.Wait;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pass has a million operations. The base takes 0.1 s for one, on one core. */
class WhyTest {
  private static final Cell BASE = cell("spsc", "virtual");
  private static final Cell VARIANT = cell("spsc", "virtual+zgc");

  private Results results;

  @BeforeEach
  void create(@TempDir Path folder) {
    results = new Results(folder);
    results.runs(BASE, 10, costs(0.1, 355e6, 4000, 1));
  }

  private static Consumer<ObjectNode> costs(
      double cpuS, double bytes, double switches, double gcMs) {
    return line ->
        line.put("cpu_user_s", cpuS)
            .put("cpu_sys_s", 0)
            .put("alloc_bytes", bytes)
            .put("context_switches", switches)
            .put("gc_ms", gcMs);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.2  | 2000e6 | 4000  | 30 | allocated 1.95 KiB an operation, against 355 B
          0.2  | 355e6  | 4000  | 82 | spent 41.0% of the time in collections, against 1.00%
          0.2  | 355e6  | 4.7e6 | 1  | had 4.70 context switches an operation, against under 0.01
          0.1  | 355e6  | 4000  | 1  | kept 0.500 cores busy, against 1.00
          """)
  void theCauseOfHalfTheRateIsNamedEverywhere(
      double cpuS, double bytes, double switches, double gcMs, String cause) throws IOException {
    results.runs(VARIANT, 5, costs(cpuS, bytes, switches, gcMs));
    Results.Written report = results.report();
    assertThat(report.prose())
        .allSatisfy(text -> assertThat(text).contains(cause + " for virtual."));
  }

  @Test
  void aWaitIsNamedWithItsFrameOnlyIfTheOtherSideLacksIt() throws IOException {
    results.runs(VARIANT, 5, costs(0.1, 355e6, 4000, 1));
    results.waits.add(new Wait(VARIANT, Wait.Kind.PINNED, 1.9, "Shop.<init>:31"));
    results.waits.add(new Wait(BASE, Wait.Kind.PINNED, 0, ""));
    assertThat(results.report().prose().getFirst())
        .contains(
            "Why: in spsc, virtual+zgc had 1.9 carriers pinned on average, at Shop.<init>:31,"
                + " against none for virtual.");
    assertThat(results.report().html()).doesNotContain("<init>");

    results.waits.set(1, new Wait(BASE, Wait.Kind.PINNED, 1.5, "Shop.<init>:31"));
    assertThat(results.report().terminal()).doesNotContain("pinned");
  }

  @Test
  void aUsersOwnCodeHasItsMeasuredCause() throws IOException {
    results.runs(cell("spsc", "mine"), 1, costs(1, 355e6, 2e6, 1));

    assertThat(results.report().findings().getFirst())
        .endsWith(
            "Why: in spsc, mine had 2.00 context switches an operation, against under 0.01 for"
                + " virtual threads.");
  }

  @Test
  void nothingIsSaidOfAnEqualRateOrOfCostsThatWereNotRecorded() throws IOException {
    results.runs(VARIANT, 10, costs(0.2, 2000e6, 4.7e6, 50));
    results.runs(cell("spsc", "go"), 2);
    assertThat(results.report().prose()).noneMatch(text -> text.contains("Why:"));
  }

  @Test
  void moreCpuTimeOnMoreCoresOnlyRestatesTheResultAndAllocationStandsBesideIt() throws IOException {
    results.runs(VARIANT, 5, costs(0.38, 360e6, 5000, 1));

    assertThat(results.report().prose())
        .allSatisfy(text -> assertThat(text).contains("355 B → 360 B/op").doesNotContain("Why: "));
  }
}
