package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;
import static tests.report.Results.latencies;
import static tests.report.Results.metric;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import lib.report.compare.Gate;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Metric;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.report.Results.Written;

/** A family that the report has never heard of. */
class MetricsTest {
  private static final Metric HIT_RATE =
      Metric.higherIsBetter("hit_rate", "hit rate", Metric.SHARE);

  private Results results;

  @BeforeEach
  void start(@TempDir Path folder) {
    results = new Results(folder);
  }

  private static String header(Written written) {
    return written.csv().lines().findFirst().orElseThrow();
  }

  @Test
  void aDeclaredNumberReachesEveryReportWithItsTitleUnitAndCaution() throws IOException {
    results.declare(
        "cache",
        Group.TASKS,
        Figure.RATE,
        HIT_RATE.shownInOverview(),
        Metric.lowerIsBetter("evicted", "evictions", "keys").cautionAbove(100, "it thrashes"));
    results.runs(cell("cache", "go"), 1, metric("hit_rate", 0.93).andThen(metric("evicted", 100)));
    results.runs(cell("cache", "virtual"), 2, metric("evicted", 2500));
    Written written = results.report();
    assertThat(written.column("hit_rate")).containsExactly("virtual=", "go=0.93");
    assertThat(written.column("standing")).containsExactly("virtual=winner", "go=behind");
    assertThat(written.markdown()).contains("| cache: hit rate |  | 93.0% |", "**2.00M**†");
    assertThat(written.details()).contains("| evictions |", "| 2.50K keys† |", "it thrashes");
    assertThat(written.html()).contains(">hit rate</option>", ">evictions</option>");
  }

  @Test
  void aCaseIsRankedComparedAndGatedByItsOwnFigure() throws IOException {
    results.declare("cache", Group.TASKS, new Figure("hit_rate"), HIT_RATE);
    results.runs(cell("cache", "virtual"), 1, metric("hit_rate", 0.8));
    results.runs(cell("cache", "virtual+zgc"), 9, metric("hit_rate", 0.4));
    Written written = results.report();
    assertThat(written.column("standing")).containsExactly("virtual=winner", "virtual+zgc=behind");
    assertThat(written.compared("ratio")).containsExactly("virtual+zgc=0.5");
    assertThat(written.compared("figure")).containsExactly("virtual+zgc=hit rate");
    assertThat(written.gate().decision()).isEqualTo(Gate.Decision.REGRESSED);
    assertThat(written.markdown()).contains("| cache | 80.0% | 40.0% | 0.500× the hit rate |");
  }

  @Test
  void anUndeclaredNumberIsKeptAfterTheReleasedColumns() throws IOException {
    Written written = results.runs(cell("spsc", "go"), 1, metric("retries", 7)).report();
    assertThat(header(written)).contains(",cold_ms_median,ns_per_handoff,").endsWith(",retries");
    assertThat(written.column("retries")).containsExactly("go=7");
    assertThat(written.details()).contains("| retries |");
  }

  @Test
  void aNameThatIsTakenGetsAPrefixAndNoNumberIsLost() throws IOException {
    List<String> names = List.of("Hits", "STATUS", "hits", "metrics.runs", "rate", "runs");
    results.runs(
        cell("spsc", "go"),
        1,
        line -> names.forEach(name -> metric(name, 10 + names.indexOf(name)).accept(line)));
    Written written = results.report();
    assertThat(header(written))
        .endsWith(",Hits,metrics.STATUS,metrics.hits,metrics.runs,rate,metrics.metrics.runs");
    assertThat(written.csv()).endsWith(",10,11,12,13,14,15\n");
    assertThat(written.column("runs")).containsExactly("go=6");
    assertThat(written.column("ops_median")).containsExactly("go=1000000");
  }

  @Test
  void namesTitlesUnitsAndGroupsStayText() throws IOException {
    String markup = "<b>|*x*\u001b";
    results.declare(
        "cache",
        new Group(markup),
        new Figure("=cmd,\"x\""),
        Metric.lowerIsBetter("=cmd,\"x\"", markup, markup).cautionAbove(0, markup));
    Written written = results.runs(cell("cache", "go"), 1, metric("=cmd,\"x\"", 3)).report();
    assertThat(header(written)).endsWith(",\"'=cmd,\"\"x\"\"\"");
    assertThat(written.markdown()).contains("## \\<b\\>\\|\\*x\\*").doesNotContain("<b>");
    assertThat(written.prose().getLast()).contains("&lt;b&gt;").doesNotContain("<b>");
    assertThat(written.terminal()).doesNotContain("\u001b");
  }

  @Test
  void aCustomGroupHasItsOwnTableBeforeOurs() throws IOException {
    results.declare("cache", new Group("Caches"), Figure.RATE);
    Written written = results.runs(cell("spsc", "go"), 1).runs(cell("cache", "go"), 2).report();
    assertThat(written.markdown())
        .containsSubsequence("## Caches", "2.00M", "## Channels", "1.00M");
  }

  @Test
  void p99IsTheMedianOfTheRunsAndThePooledOneHasItsOwnColumn() throws IOException {
    Cell go = cell("openloop", "go");
    results.run(go, 1, latencies(100, 100)).run(go, 1, latencies(200, 100));
    Written written = results.run(go, 1, latencies(900, 100)).report();
    assertThat(written.column("lat_p99_ns")).containsExactly("go=900");
    assertThat(written.column("lat_p99_ns_median")).containsExactly("go=200");
    assertThat(written.terminal()).contains("200 ns").doesNotContain("900 ns");
  }
}
