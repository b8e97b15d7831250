package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lib.report.Reports;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Wording;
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
            "| OS threads | 1000/s (6 of 6 runs) | " + limit + " | 100 ms | 200 µs | 100 |",
            "| 2000/s (6 of 6 runs) | p99 was 101 ms, over the target",
            "CPUs " + cpus + "%",
            "70.0% of the requests failed, over 1%");
    assertThat(written.prose())
        .allSatisfy(report -> assertThat(report).contains("p99 within 100ms", limit));
    assertThat(written.findings().getLast())
        .startsWith("OS threads carried 1000 requests a second. At 2000/s, p99 was 101 ms");
    assertThat(written.findings().getFirst().startsWith("The pool is the limit"))
        .isEqualTo(limit.equals("downstream slots"));
    assertThat(written.html()).contains("Latency against load", ">p50</option>", ">p99.9</option>");
  }

  @ParameterizedTest
  @CsvSource({"50, cannot tell", "20, cannot tell"})
  void cpusThatOthersTookAreNotCalledIdle(int others, String limit) throws IOException {

    serve("virtual", 1000, 300, 1000, 45, 20, 0, others);
    assertThat(results.report().markdown())
        .contains("| none | " + limit + " |", "CPUs 45%, other load " + others + "%");
  }

  @Test
  void otherLoadHidesNoFullPool() throws IOException {

    serve("virtual", 1000, 300, 1000, 10, 95, 0, 90);
    assertThat(results.report().markdown()).contains("| none | downstream slots |");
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
    assertThat(results.report().findings())
        .containsSubsequence(
            "Virtual threads carried 2000 requests a second. At 2550/s, it needed 99.0% of the"
                + " downstream slots, where the limit is 98%.",
            "Go carried none of the tested rates. At 2000/s, the backlog grew by 3.0% of the"
                + " arrivals, over 1%.");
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
    assertThat(results.report().markdown())
        .contains("| none | CPU |", "it needed 105.0% of the CPU", "CPUs 70%");
  }

  @Test
  void failingQuicklyMeetsNoTargetAndAnUntestedLimitIsNotGuessed() throws IOException {

    serve("virtual", 1000, 50, 900, 10, 99, 0);
    serve("go", 1000, 50, 1000, 10, 10, 0);
    assertThat(results.report().details()).contains("failed 10.0%: overloaded");
    assertThat(results.report().markdown())
        .contains("| Virtual threads | none |")
        .containsPattern("\\| Go \\| 1000/s .* not reached");
  }

  @Test
  void aLowerRateThatFailedIsInTheAnswer() throws IOException {
    serve("go", 500, 300, 500, 5, 5, 5);
    serve("go", 1000, 25, 1000, 5, 5, 5);

    assertThat(results.report().findings())
        .containsExactly(
            "Go carried 1000 requests a second, but failed at 500/s. No higher rate was tested.");
  }

  @Test
  void theAnswerNamesEveryModel() throws IOException {
    List<String> models = List.of("platform", "virtual", "kotlin", "go", "tokio", "mine");
    models.forEach(model -> serve(model, 500, 25, 500, 5, 5, 5));

    assertThat(results.report().findings())
        .filteredOn(text -> text.contains("carried 500"))
        .hasSameSizeAs(models);
  }

  @Test
  void aHazardAndItsMendShareARowWithTheFigureThatDecides() throws IOException {
    Metric delay = Metric.lowerIsBetter("delay", "p90 delay", Metric.NANOSECONDS).shownInOverview();
    Wording words = Wording.NONE.noting("Degraded means late.").curedBy("yield");
    Map.of("hog", "degraded", "hog-mended", "ok")
        .forEach(
            (name, outcome) -> {
              results.cases.add(
                  new Meta.CaseInfo(
                      name,
                      "own",
                      "it hogs",
                      Group.OTHER,
                      Figure.LATENCY,
                      Map.of(),
                      null,
                      List.of(delay),
                      Map.of(),
                      true,
                      Map.of(),
                      words));
              results.runs(
                  Results.cell(name, "virtual"),
                  1,
                  Results.metric("delay", 9e8)
                      .andThen(
                          line -> line.put("outcome", outcome).put("runtime", "java 25.0.3+9")));
            });

    assertThat(results.report().markdown())
        .contains(
            "On JDK 25.0.3 (virtual): degraded in hog.",
            "| hog | degraded (p90 delay 900 ms) | it hogs | yield (then ok) |")
        .containsOnlyOnce("Degraded means late.")
        .doesNotContain("hog-mended");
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
            "On JDK 21.0.2 (virtual+21): deadlock in monitor.")
        .doesNotContain("## Changes");
    assertThat(written.details()).contains("\n    #7 <init>\n    ```");
    assertThat(written.html()).contains("#7 &lt;init&gt;");
    assertThat(written.column("outcome")).containsExactly("virtual=ok", "virtual+21=deadlock");
    assertThat(written.column("status")).containsExactly("virtual=ok", "virtual+21=ok");
  }
}
