package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import lib.report.Reports;
import lib.results.Cell;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.report.Results.Written;

/** The sizing table and the matrix of hazards. */
class DecisionsTest {
  private Results results;

  @BeforeEach
  void start(@TempDir Path folder) {
    results = new Results(folder);
  }

  private static Cell service(String impl, int rate) {
    return new Cell("service", impl, 1000, 2, Map.of("rate", "" + rate, "slo", "100ms"));
  }

  /** A second of load on 2 threads, with each resource busy for so many percent of it. */
  private void serve(String impl, int rate, int p99Ms, int completed, int... busy) {
    results.runs(
        service(impl, rate),
        1,
        line -> {
          line.put("ops", rate)
              .put("wall_ns", 1e9)
              .put("lat_p50_ns", 1e6)
              .put("lat_p99_ns", p99Ms * 1e6)
              .put("lat_p999_ns", 2e9);
          line.put("completed", completed)
              .put("timed_out", rate - completed)
              .put("shed", 0)
              .put("most_alive", rate / 10);
          line.put("cpu_user_s", busy[0] / 50.0).put("cpu_sys_s", 0);
          line.put("background_pct", busy.length > 3 ? busy[3] : 0).put("steal_pct", 0);
          line.put("slots_busy_pct", busy[1]).put("handlers_busy_pct", busy[2]);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "97, 60, 99, CPU",
    "88, 98, 99, downstream slots",
    "30, 40, 99, threads",
    "30, 40, 50, none saturated"
  })
  void theLimitIsWhatSaturatesAtTheNextRate(int cpus, int slots, int threads, String limit)
      throws IOException {

    serve("platform", 500, 25, 500, 5, 5, 5);
    serve("platform", 1000, 100, 1000, 10, 10, 10);
    serve("platform", 2000, 101, 2000, cpus, slots, threads);
    serve("platform", 10_000, 999, 3000, 1, 1, 1);
    Written written = results.report();
    assertThat(written.markdown())
        .contains(
            "| platform (Java, stock) | 1000/s (1000 to 2000, 6 runs) | 100 ms | 200 µs | 100 |  | "
                + limit
                + " (CPUs "
                + cpus
                + "%");
    assertThat(written.prose())
        .allSatisfy(report -> assertThat(report).contains("p99 within 100ms", limit));
    assertThat(written.markdown())
        .contains("?** platform carries 1000 requests a second, and fails at 2000.");
    assertThat(written.html())
        .contains(
            "p50 against offered load", "p99 against offered load", "p99.9 against offered load");
  }

  @ParameterizedTest
  @CsvSource({"50, cannot tell", "20, cannot tell"})
  void cpusThatOthersTookAreNotCalledIdle(int others, String limit) throws IOException {

    serve("virtual", 1000, 300, 1000, 45, 20, 0, others);
    assertThat(results.report().markdown())
        .contains(limit + " (CPUs 45%, other load " + others + "%");
  }

  @Test
  void otherLoadHidesNoFullPool() throws IOException {

    serve("virtual", 1000, 300, 1000, 10, 95, 0, 90);
    assertThat(results.report().markdown()).contains("downstream slots (CPUs 10%");
  }

  @Test
  void aRateWithinTheTargetFailsIfItsQueueMustGrow() throws IOException {

    serve("virtual", 2000, 25, 2000, 20, 80, 0);
    serve("virtual", 2550, 90, 2550, 20, 99, 0);
    results.runs(
        service("go", 2000),
        1,
        line ->
            line.put("lat_p99_ns", 9e7)
                .put("background_pct", 0)
                .put("steal_pct", 0)
                .putObject("metrics")
                .put("backlog_growth_pct", 3));
    results.report();
    assertThat(Files.readAllLines(results.folder.resolve(Reports.SIZING)))
        .containsExactly(
            "impl,threads,params,highest_rate,limited_by,lat_p99_ns,cpu_ns_per_request,peak_rss_kb,next_rate,workload,size,set,rate_low,rate_high",
            "virtual,2,slo=100ms,2000,downstream"
                + " slots,25000000,200000,,2550,service,1000,,2000,2550",
            "go,2,slo=100ms,,a growing backlog,,,,2000,service,1000,,,2000");
  }

  @Test
  void anIdleEndOfThePassHidesNoShortageOfCpu() throws IOException {

    results.runs(
        service("tokio", 9000),
        1,
        line ->
            line.put("wall_ns", 1.5e9)
                .put("lat_p99_ns", 5e8)
                .put("cpu_user_s", 2.1)
                .put("cpu_sys_s", 0));
    assertThat(results.report().markdown()).contains("| CPU (CPUs 70%, not steady at 9000/s) |");
  }

  @Test
  void failingQuicklyMeetsNoTargetAndAnUntestedLimitIsNotGuessed() throws IOException {

    serve("virtual", 1000, 50, 900, 10, 99, 0);
    serve("go", 1000, 50, 1000, 10, 10, 0);
    assertThat(results.report().details()).contains("failed 10.0%: overloaded");
    assertThat(results.report().markdown())
        .contains("| virtual (Java, stock) | none |")
        .containsPattern("\\| go \\(Go, stock\\) \\| 1000/s .* not reached");
  }

  @Test
  void theMatrixShowsTheGravestOutcomeWithItsDumpAsText() throws IOException {

    results.runs(
        Results.cell("monitor", "virtual"),
        1,
        line -> line.put("outcome", "ok").put("runtime", "java 25.0.3+9").put("lat_p99_ns", 1e6));
    Cell old = Results.cell("monitor", "virtual+21");
    results.run(
        old,
        1,
        line ->
            line.put("outcome", "degraded")
                .put("runtime", "java 21.0.2+13")
                .put("variant_of", "virtual"));
    results.run(
        old, 1, line -> line.put("outcome", "deadlock").put("thread_dump", "#7 <init>\n```"));
    Written written = results.report();
    assertThat(written.markdown())
        .contains(
            "| JDK 25.0.3 (virtual) | JDK 21.0.2 (virtual+21) |",
            "| ok (p99 1.00 ms) | deadlock (1 of 2 runs) |",
            "virtual+21 is deadlocked where virtual works")
        .doesNotContain("## Changes");
    assertThat(written.details()).contains("\n    #7 <init>\n    ```");
    assertThat(written.html()).contains("#7 &lt;init&gt;");
    assertThat(written.column("outcome")).containsExactly("virtual=ok", "virtual+21=deadlock");
    assertThat(written.column("status")).containsExactly("virtual=ok", "virtual+21=ok");
  }
}
