package lib.report;

import java.util.ArrayList;
import java.util.List;
import lib.results.Cell;
import lib.results.Meta;
import lib.stats.Sample;

/** {@code summary.csv}: a row for each cell. docs/results.md describes the columns. */
final class Summary {
  private final Csv<Row> csv = new Csv<>();

  private record Row(Topic topic, Contest contest, Measured measured) {
    Cell cell() {
      return measured.cell();
    }

    Sample rate() {
      return measured.sample(Metric.RATE);
    }

    double typical(Metric metric) {
      return measured.typical(metric);
    }
  }

  private Summary() {
    csv.text("workload", row -> row.cell().workload());
    csv.text("size", row -> Long.toString(row.cell().size()));
    csv.number("threads", row -> row.cell().threads());
    csv.text("impl", row -> row.cell().impl());
    csv.text("status", row -> row.measured().status());
    csv.number("runs", row -> row.measured().samples().size());
    csv.number("expected_runs", row -> row.measured().expectedRuns());
    metric("ops_median", Metric.RATE);
    csv.number("ops_min", row -> row.rate().min());
    csv.number("ops_max", row -> row.rate().max());
    csv.number("cv_pct", row -> row.rate().cvPct());
    csv.number("ops_ci_low", row -> row.rate().low());
    csv.number("ops_ci_high", row -> row.rate().high());
    csv.number("wall_ms_median", row -> row.typical(Metric.WALL_NS) / 1e6);
    metric("cpu_s_median", Metric.CPU_S);
    csv.number("ops_per_cpu_s", row -> 1e9 / row.typical(Metric.CPU_NS_PER_OP));
    metric("lat_p50_ns", Metric.P50_NS);
    metric("lat_p99_ns", Metric.P99_NS);
    metric("lat_p999_ns", Metric.P999_NS);
    metric("bytes_per_task", Metric.BYTES_PER_TASK);
    metric("peak_rss_kb_median", Metric.PEAK_RSS_KB);
    csv.text("reason", row -> row.measured().reason());
    csv.text("params", row -> row.cell().paramsText());
    csv.text("tier", row -> row.measured().contender().tierName());
    csv.text("standing", row -> row.contest().standing(row.measured()).toString());
    csv.number("ratio_to_best", row -> row.contest().ratioToBest(row.measured()));
    csv.number("speedup_over_sequential", row -> row.topic().speedupOverBaseline(row.measured()));
    metric("cores_used", Metric.CORES_USED);
    metric("context_switches_per_op", Metric.SWITCHES_PER_OP);
    metric("alloc_bytes_per_op", Metric.ALLOC_PER_OP);
    metric("gc_ms_median", Metric.GC_MS);
    metric("heap_used_kb_median", Metric.HEAP_USED_KB);
    metric("heap_bytes_per_task", Metric.HEAP_BYTES_PER_TASK);
    csv.number("cold_ms_median", row -> row.typical(Metric.COLD_NS) / 1e6);
    metric("ns_per_handoff", Metric.HANDOFF_NS);
    metric("most_alive", Metric.MOST_ALIVE);
    metric("largest_worker_share", Metric.LARGEST_SHARE);
    metric("lag_p99_ns", Metric.LAG_P99_NS);
    metric("late", Metric.LATE);
    metric("unsent", Metric.UNSENT);
    csv.number("unsettled_runs", row -> (double) row.measured().unsettledRuns());
    csv.number("disturbed_runs", row -> (double) row.measured().disturbedRuns());
    csv.text("set", row -> row.contest().origin().tag());
    csv.text("set_id", row -> row.contest().origin().set().id());
    csv.text("profile", row -> row.contest().origin().plan().map(Meta.Plan::profile).orElse(""));
    csv.text("partial", row -> Boolean.toString(row.contest().origin().isPartial()));
    metric("completed", Metric.COMPLETED);
    metric("timed_out", Metric.TIMED_OUT);
    metric("shed", Metric.SHED);
    metric("completed_per_s", Metric.COMPLETED_RATE);
    metric("slots_busy_pct", Metric.SLOTS_BUSY_PCT);
    metric("handlers_busy_pct", Metric.HANDLERS_BUSY_PCT);
    csv.text("outcome", row -> row.measured().gravestOutcome().orElse(""));
  }

  static String render(Study study) {
    List<Row> rows = new ArrayList<>();
    for (Topic topic : study.topics()) {
      for (Contest contest : topic.contests()) {
        contest.cells().forEach(cell -> rows.add(new Row(topic, contest, cell)));
      }
    }
    return new Summary().csv.render(rows);
  }

  private void metric(String name, Metric metric) {
    csv.number(name, row -> row.typical(metric));
  }
}
