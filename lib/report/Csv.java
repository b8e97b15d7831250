package lib.report;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import lib.results.Cell;
import lib.results.Meta;
import lib.stats.Sample;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.io.csv.CsvWriteOptions;

/** {@code summary.csv}: a row for each cell. docs/results.md describes the columns. */
final class Csv {
  /** What a spreadsheet would take for the start of a formula. */
  private static final Pattern FORMULA = Pattern.compile("^\\s*[=+@-]");

  private final Map<String, Function<Row, String>> columns = new LinkedHashMap<>();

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

  private Csv() {
    text("workload", row -> row.cell().workload());
    text("size", row -> Long.toString(row.cell().size()));
    number("threads", row -> row.cell().threads());
    text("impl", row -> row.cell().impl());
    text("status", row -> row.measured().status());
    number("runs", row -> row.measured().samples().size());
    number("expected_runs", row -> row.measured().expectedRuns());
    metric("ops_median", Metric.RATE);
    number("ops_min", row -> row.rate().min());
    number("ops_max", row -> row.rate().max());
    number("cv_pct", row -> row.rate().cvPct());
    number("ops_ci_low", row -> row.rate().low());
    number("ops_ci_high", row -> row.rate().high());
    number("wall_ms_median", row -> row.typical(Metric.WALL_NS) / 1e6);
    metric("cpu_s_median", Metric.CPU_S);
    number("ops_per_cpu_s", row -> 1e9 / row.typical(Metric.CPU_NS_PER_OP));
    metric("lat_p50_ns", Metric.P50_NS);
    metric("lat_p99_ns", Metric.P99_NS);
    metric("lat_p999_ns", Metric.P999_NS);
    metric("bytes_per_task", Metric.BYTES_PER_TASK);
    metric("peak_rss_kb_median", Metric.PEAK_RSS_KB);
    text("reason", row -> row.measured().reason());
    text("params", row -> row.cell().paramsText());
    text("tier", row -> row.measured().contender().tierName());
    text("standing", row -> row.contest().standing(row.measured()).toString());
    number("ratio_to_best", row -> row.contest().ratioToBest(row.measured()));
    number("speedup_over_sequential", row -> row.topic().speedupOverBaseline(row.measured()));
    metric("cores_used", Metric.CORES_USED);
    metric("context_switches_per_op", Metric.SWITCHES_PER_OP);
    metric("alloc_bytes_per_op", Metric.ALLOC_PER_OP);
    metric("gc_ms_median", Metric.GC_MS);
    metric("heap_used_kb_median", Metric.HEAP_USED_KB);
    metric("heap_bytes_per_task", Metric.HEAP_BYTES_PER_TASK);
    number("cold_ms_median", row -> row.typical(Metric.COLD_NS) / 1e6);
    metric("ns_per_handoff", Metric.HANDOFF_NS);
    metric("most_alive", Metric.MOST_ALIVE);
    metric("largest_worker_share", Metric.LARGEST_SHARE);
    metric("lag_p99_ns", Metric.LAG_P99_NS);
    metric("late", Metric.LATE);
    metric("unsent", Metric.UNSENT);
    number("unsettled_runs", row -> (double) row.measured().unsettledRuns());
    number("disturbed_runs", row -> (double) row.measured().disturbedRuns());
    text("set", row -> row.contest().origin().tag());
    text("set_id", row -> row.contest().origin().set().id());
    text("profile", row -> row.contest().origin().plan().map(Meta.Plan::profile).orElse(""));
    text("partial", row -> Boolean.toString(row.contest().origin().isPartial()));
  }

  static String render(Study study) {
    List<Row> rows = new ArrayList<>();
    for (Topic topic : study.topics()) {
      for (Contest contest : topic.contests()) {
        contest.cells().forEach(cell -> rows.add(new Row(topic, contest, cell)));
      }
    }
    Table table = Table.create("summary");
    new Csv()
        .columns.forEach(
            (name, value) -> table.addColumns(StringColumn.create(name, rows.stream().map(value))));
    var text = new StringWriter();
    table.write().csv(CsvWriteOptions.builder(text).lineEnd("\n").build());
    return text.toString();
  }

  private void text(String name, Function<Row, String> value) {
    columns.put(name, value.andThen(Csv::inert));
  }

  private void metric(String name, Metric metric) {
    number(name, row -> row.typical(metric));
  }

  private void number(String name, ToDoubleFunction<Row> value) {
    columns.put(name, row -> exact(value.applyAsDouble(row)));
  }

  private static String inert(String text) {
    return FORMULA.matcher(text).find() ? "'" + text : text;
  }

  /** Every digit, and no exponent. */
  private static String exact(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : "";
  }
}
