package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tests.report.Results.cell;
import static tests.report.Results.latencies;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import lib.report.Reports;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Format;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.report.Results.Written;

class ReportsTest {
  @TempDir Path temp;
  private Results results;

  @BeforeEach
  void start() {
    results = new Results(temp.resolve("one"));
  }

  @Test
  void csvHasItsColumnsInOrderAtFullPrecision() throws IOException {
    Files.writeString(
        temp.resolve(Format.RAW),
        """
        {"workload":"w","impl":"i","size":8,"threads":2,"status":"ok","ops":100,"wall_ns":3000,\
        "cpu_user_s":0.25,"cpu_sys_s":0.25,"lat_p99_ns":9,"peak_rss_kb":64,"params":{"k":"v"}}
        """);
    List<String> lines = Results.report(List.of(temp), temp).csv().lines().toList();
    assertThat(lines.getFirst())
        .startsWith(
            "workload,size,threads,impl,status,runs,expected_runs,ops_median,ops_min,ops_max,cv_pct,"
                + "ops_ci_low,ops_ci_high,wall_ms_median,cpu_s_median,ops_per_cpu_s,lat_p50_ns,"
                + "lat_p99_ns,lat_p999_ns,bytes_per_task,peak_rss_kb_median,reason,params,tier,standing,");
    String rate = "33333333.333333332,";
    assertThat(lines.getLast())
        .startsWith("w,8,2,i,ok,1,1," + rate.repeat(3) + ",,,0.003,0.5,200,,9,,,64,,k=v,,,");
  }

  @Test
  void cellsThatStoppedEarlyAreRankedWithinMatches() throws IOException {
    for (int round = 1; round <= 3; round++) {
      int match = round;
      Consumer<ObjectNode> played =
          line ->
              line.put("round", match)
                  .put("match", match)
                  .put("least_runs", 3)
                  .put("most_runs", 12);
      // The machine's speed changes by more than the two differ.
      double speed = 1 + 0.3 * round;
      results.run(cell("spsc", "virtual"), 10 * speed, played);
      results.run(cell("spsc", "go"), (12 + 0.01 * round) * speed, played);
    }
    assertThat(results.report().markdown())
        .contains(
            "| 16.0M | **19.2M** |", "Go ran 1.2× as fast as virtual threads", "3 runs a cell");
  }

  @Test
  void aRowIsInWordsAndItsLeadersAreBoldUnlessAllAreTied() throws IOException {
    results
        .runs(cell("spsc", "virtual"), 10)
        .runs(cell("spsc", "platform"), 5)
        .runs(cell("spsc", "go"), 40);
    results
        .runs(cell("pingpong", "virtual"), 3)
        .runs(cell("pingpong", "platform"), 1)
        .runs(cell("pingpong", "go"), 3);
    results.runs(cell("select", "virtual"), 2).runs(cell("select", "go"), 2);
    Written report = results.report();

    assertThat(report.markdown())
        .contains("| What spsc measures: operations/s (spsc) | 5.00M | 10.0M | **40.0M** |")
        .contains("(pingpong) | 1.00M | **3.00M** | **3.00M** |")
        .contains("(select) |  | 2.00M | 2.00M |")
        .doesNotContain("Tokio", "†", "WARNING");
    assertThat(report.details()).contains("| 39.6M – 40.4M |");
  }

  @Test
  void whatFibersGivesUpIsSaidOnceBesideItsFigures() throws IOException {
    Written report = results.runs(cell("spsc", "fibers"), 60).runs(cell("spsc", "go"), 10).report();
    assertThat(report.prose().subList(1, 3))
        .allSatisfy(text -> assertThat(text).containsOnlyOnce("internal JDK API"));
  }

  @Test
  void theRatioToTheBestIsTakenWithinMatches() throws IOException {
    results.inMatches(cell("spsc", "virtual"), 10, 40, 30);
    results.inMatches(cell("spsc", "go"), 20, 80, 15);
    assertThat(results.report().column("ratio_to_best")).containsExactly("virtual=0.5", "go=1");
  }

  @Test
  void oneInvalidRunVoidsItsCellAndAFailedCellNeverWins() throws IOException {
    results
        .runs(cell("spsc", "virtual"), 99)
        .fault(cell("spsc", "virtual"), "invalid", "wrong checksum");
    results.runs(cell("spsc", "platform"), 99).fault(cell("spsc", "platform"), "error", "exit 134");
    Written report = results.runs(cell("spsc", "go"), 1).runs(cell("spsc", "go+batch"), 2).report();
    assertThat(report.column("status")).startsWith("platform=error", "virtual=invalid");
    assertThat(report.column("ops_median")).contains("virtual=");
    assertThat(report.column("standing"))
        .containsExactly("platform=", "virtual=", "go=behind", "go+batch=winner");
    assertThat(report.prose())
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("wrong checksum", "exit 134")
                    .doesNotContainPattern("(?<!\"row\">\\d</th><td>)99\\.0M"));
  }

  @Test
  void skippedNoisyUnsettledAndDisturbedCellsSayWhy() throws IOException {
    results.fault(cell("spsc", "platform"), "skipped", "no such capacity");
    results.runs(cell("spsc", "jox"), 1, line -> line.put("settled", false).put("disturbed", true));
    Written report =
        results.runs(cell("spsc", "virtual"), 1).runs(cell("spsc", "virtual"), 5).report();
    assertThat(List.of(report.details(), report.html()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("no such capacity", "ranged from 1.00M to 5.00M", "2.98M†")
                    .contains(
                        "did not settle in 6 of 6 runs", "Other load disturbed 6 of 18 runs"));
  }

  @Test
  void setWithNoRunsYetIsReportedWithEveryCaution() throws IOException {
    results.planned.add(cell("spsc", "go"));
    results.profile = "smoke";
    results.complete = false;
    results.pinned = false;
    results.warnings.add("on battery");
    results.save();
    Written report = Results.report(List.of(results.folder), temp);
    assertThat(report.column("status")).containsExactly("go=pending");
    assertThat(report.column("partial")).containsExactly("go=true");
    assertThat(report.prose())
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("Partial results", "no speeds")
                    .contains("not pinned", "on battery")
                    .doesNotContain(temp.toString()));
  }

  @Test
  void memoryIsRankedOnlyWithinASizeWhereAJvmsResidentBytesMeanSomething() throws IOException {
    for (long size : new long[] {10_000, 100_000}) {
      results.runs(
          new Cell("idle", "virtual", size, 2, Map.of()),
          1,
          line -> line.put("bytes_per_task", 900).put("heap_bytes_per_task", 600));
      results.runs(
          new Cell("idle", "go", size, 2, Map.of()), 9, line -> line.put("bytes_per_task", 2759));
    }
    Written report = results.report();
    assertThat(report.column("standing"))
        .containsExactly("virtual=", "go=", "virtual=winner", "go=behind");
    assertThat(report.markdown())
        .contains("10K: memory (idle) | –¹ | 2.69 KiB |", "10K: live heap | 600 B |  |")
        .contains(
            "100K: memory (idle) | **900 B** | 2.69 KiB |",
            "100K: memory was 900 B for virtual threads, 2.69 KiB for Go.");
  }

  @Test
  void baselineGivesTheSpeedupAndTakesNoPart() throws IOException {
    results
        .runs(new Cell("fib", "sequential", 1_000_000, 1, Map.of()), 10)
        .runs(cell("fib", "sequential"), 10);
    Written report = results.runs(cell("fib", "virtual"), 2).runs(cell("fib", "go"), 5).report();
    assertThat(report.markdown()).contains("(fib) | 10.0M | 2.00M | **5.00M** |");
    assertThat(report.details())
        .contains("| 2.00M (0.200× sequential) |", "| **5.00M** (0.500× sequential) |");
  }

  @Test
  void percentilesComeFromMergedHistogramsAndLowLatencyWins() throws IOException {
    Cell go = cell("pingpong", "go");
    results
        .run(go, 1, latencies(100, 980))
        .run(go, 1, latencies(100, 5))
        .run(go, 1, latencies(900, 15));
    results
        .runs(cell("openloop", "virtual"), 1, latencies(50, 1))
        .runs(cell("openloop", "go"), 9, latencies(70, 1));
    Written report = results.report();
    assertThat(report.column("lat_p50_ns")).startsWith("go=100");
    assertThat(report.column("lat_p99_ns")).startsWith("go=900");
    assertThat(report.column("standing")).endsWith("virtual=winner", "go=behind");
  }

  @Test
  void workSweepNamesTheValueFromWhichOnAllStayTied() throws IOException {
    Map<String, Integer> ratesOfGo = Map.of("0", 1, "20", 5, "100", 1, "1000", 1);
    ratesOfGo.forEach(
        (work, rate) -> {
          results.runs(new Cell("spsc", "virtual", 1000, 2, Map.of("work", work)), 1);
          results.runs(new Cell("spsc", "go", 1000, 2, Map.of("work", work)), rate);
        });
    Written report = results.report();
    assertThat(report.markdown())
        .contains(
            "## How does spsc depend on work?",
            "Go ran ≈1.00× as fast as virtual threads at work=0",
            "The lead of Go over virtual threads is under 10% from about 100 steps of work");
    String command =
        "./jbang run.java --profile quick --workloads spsc --impls go --size 1000 --threads 2";
    assertThat(report.prose().getLast())
        .contains(command + " --reps 6", command + " --param work=20 --reps 6");
  }

  @Test
  void setsStandSideBySideAndAreNeverPooled() throws IOException {
    Path one = results.runs(cell("spsc", "virtual"), 1).runs(cell("spsc", "go"), 2).save();
    Path two =
        new Results(temp.resolve("two"))
            .runs(cell("spsc", "virtual"), 8)
            .runs(cell("spsc", "go"), 4)
            .save();
    Written report = Results.report(List.of(one, two.resolve(Format.RAW)), temp.resolve("both"));
    assertThat(report.column("runs")).hasSize(4).allMatch(runs -> runs.endsWith("=6"));
    assertThat(report.markdown()).contains("| 1.00M | **8.00M** | **2.00M** | 4.00M |", "drift");
  }

  @Test
  void usersTextStaysText() throws IOException {
    results.fault(cell("+case", "=1+1"), "error", "\"a\" | <b>**c**</b>\n[d](e), \u001b[2J");
    results.fault(cell("+case", "it's"), "error", "\"quoted\" first");
    Written report = results.report();
    assertThat(report.column("workload")).containsExactly("'=1+1='+case", "it's='+case");
    assertThat(report.csv())
        .contains(",\"\"\"a\"\" | <b>**c**</b>\n[d](e), ", ",\"\"\"quoted\"\" first\",");
    assertThat(report.markdown())
        .contains("\"a\" \\| \\<b\\>\\*\\*c\\*\\*\\</b\\> \\[d\\](e)", "- \\+case");
    assertThat(report.prose().getLast())
        .doesNotContain("<b>")
        .contains("--impls &#39;it&#39;\\&#39;&#39;s&#39;");
    assertThat(report.terminal()).doesNotContain("\u001b");
  }

  @Test
  void failureLeavesTheOldReportsAndNoDraft() throws IOException {
    String before = results.runs(cell("spsc", "go"), 1).report().csv();
    Path page = results.folder.resolve(Reports.PAGE);
    Files.delete(page);
    Files.createDirectories(page.resolve("in the way"));
    assertThatThrownBy(results::report)
        .isInstanceOf(IOException.class)
        .hasMessageContaining(Reports.PAGE);
    Files.writeString(results.folder.resolve(Format.RAW), "damaged\n");
    assertThatThrownBy(() -> Reports.write(List.of(results.folder), results.folder))
        .isInstanceOf(BadInput.class);
    assertThat(results.folder.resolve(Reports.CSV)).hasContent(before);
    assertThat(results.folder.toFile().list()).hasSize(6);
  }
}
