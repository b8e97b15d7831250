package lib.report.write;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.FamilyMeasure;
import lib.report.model.Measure;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.sections.Hazards;
import lib.results.Cell;
import lib.results.Meta;
import lib.stats.Sample;

/** {@code summary.csv}: a row for each cell. docs/results.md describes the columns. */
public final class SummaryCsv {
  private static final String PREFIX = "metrics.";

  private final Csv<RankedCell> csv = new Csv<>();

  /** The families' metrics that have a column. */
  private final Set<String> written = new HashSet<>();

  private record RankedCell(CaseResults ofCase, Ranking ranking, CellRuns measured) {
    Cell cell() {
      return measured.cell();
    }

    Sample rate() {
      return measured.sample(CommonMeasure.RATE);
    }

    double median(Measure measure) {
      return measured.median(measure);
    }
  }

  /** Users rely on these columns, so each is written even when it is empty. */
  private SummaryCsv() {
    csv.text("workload", row -> row.cell().workload());
    csv.text("size", row -> Long.toString(row.cell().size()));
    csv.number("threads", row -> row.cell().threads());
    csv.text("impl", row -> row.cell().impl());
    csv.text("status", row -> row.measured().status());
    csv.number("runs", row -> row.measured().samples().size());
    csv.number("expected_runs", row -> row.measured().expectedRuns());
    measure("ops_median", CommonMeasure.RATE);
    csv.number("ops_min", row -> row.rate().min());
    csv.number("ops_max", row -> row.rate().max());
    csv.number("cv_pct", row -> row.measured().sample(row.ranking().figure()).cvPct());
    csv.number("ops_ci_low", row -> row.rate().low());
    csv.number("ops_ci_high", row -> row.rate().high());
    csv.number("wall_ms_median", row -> row.median(CommonMeasure.WALL_NS) / 1e6);
    measure("cpu_s_median", CommonMeasure.CPU_S);
    csv.number("ops_per_cpu_s", row -> 1e9 / row.median(CommonMeasure.CPU_NS_PER_OP));
    pooled("lat_p50_ns", 50, CommonMeasure.P50_NS);
    pooled("lat_p99_ns", 99, CommonMeasure.P99_NS);
    pooled("lat_p999_ns", 99.9, CommonMeasure.P999_NS);
    measure("bytes_per_task", CommonMeasure.BYTES_PER_TASK);
    measure("peak_rss_kb_median", CommonMeasure.PEAK_RSS_KB);
    csv.text("reason", row -> row.measured().reason());
    csv.text("params", row -> row.cell().paramsText());
    csv.text("tier", row -> row.measured().implementation().tierName());
    csv.text("standing", row -> row.ranking().standing(row.measured()).toString());
    csv.number("ratio_to_best", row -> row.ranking().ratioToBest(row.measured()));
    csv.number("speedup_over_sequential", row -> row.ofCase().speedupOverBaseline(row.measured()));
    measure("cores_used", CommonMeasure.CORES_USED);
    measure("context_switches_per_op", CommonMeasure.SWITCHES_PER_OP);
    measure("alloc_bytes_per_op", CommonMeasure.ALLOC_PER_OP);
    measure("gc_ms_median", CommonMeasure.GC_MS);
    measure("heap_used_kb_median", CommonMeasure.HEAP_USED_KB);
    measure("heap_bytes_per_task", CommonMeasure.HEAP_BYTES_PER_TASK);
    csv.number("cold_ms_median", row -> row.median(CommonMeasure.COLD_NS) / 1e6);
    metric("ns_per_handoff");
    metric("most_alive");
    metric("largest_worker_share");
    metric("lag_p99_ns");
    metric("late");
    metric("unsent");
    csv.number("unsettled_runs", row -> (double) row.measured().unsettledRuns());
    csv.number("disturbed_runs", row -> (double) row.measured().disturbedRuns());
    csv.text("set", row -> row.ranking().set().tag());
    csv.text("set_id", row -> row.ranking().set().results().idOf(row.measured().stored()));
    csv.text("profile", row -> row.ranking().set().plan().map(Meta.Plan::profile).orElse(""));
    csv.text("partial", row -> Boolean.toString(row.ranking().set().isPartial()));
    metric("completed");
    metric("timed_out");
    metric("shed");
    metric("completed_per_s");
    metric("slots_busy_pct");
    metric("handlers_busy_pct");
    csv.text("outcome", row -> Hazards.gravestOutcome(row.measured()).orElse(""));
    measure("lat_p50_ns_median", CommonMeasure.P50_NS);
    measure("lat_p99_ns_median", CommonMeasure.P99_NS);
    measure("lat_p999_ns_median", CommonMeasure.P999_NS);
  }

  public static String render(ReportModel model) {
    List<RankedCell> rows = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      for (Ranking ranking : ofCase.rankings()) {
        ranking.cells().forEach(cell -> rows.add(new RankedCell(ofCase, ranking, cell)));
      }
    }
    var summary = new SummaryCsv();
    model.cases().stream()
        .flatMap(ofCase -> ofCase.familyMeasures().stream())
        .map(FamilyMeasure::name)
        .sorted()
        .forEach(summary::metric);
    return summary.csv.render(rows);
  }

  private void measure(String name, Measure measure) {
    csv.number(name, row -> row.median(measure));
  }

  private void pooled(String name, double percent, Measure ofEachRun) {
    csv.number(
        name,
        row ->
            row.measured().latencies().isEmpty()
                ? row.median(ofEachRun)
                : row.measured().pooled(percent));
  }

  private void metric(String name) {
    if (written.add(name)) {
      String column = name;
      while (column.isBlank() || csv.has(column)) {
        column = PREFIX + column;
      }
      csv.number(column, row -> row.measured().median(name));
    }
  }
}
