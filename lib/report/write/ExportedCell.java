package lib.report.write;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.ReportModel;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Run;

/**
 * A measured cell for the exports: plain numbers, under a name that is the same in every report.
 *
 * @param params its size, and the parameters that differ from its case's defaults
 */
record ExportedCell(CellRuns runs, Map<String, String> params, List<Column> extras) {
  /** A figure that is exported in addition to ns/op. Its name has no spaces. */
  record Column(String name, String unit, Metric metric) {}

  private static final List<Column> COMMON =
      List.of(
          new Column("cpu-ns/op", "ns/op", Metrics.CPU_PER_OP),
          new Column("B/op", "B/op", Metrics.ALLOC_PER_OP),
          new Column("p99-ns", "ns", Metrics.P99),
          new Column("resident-B/task", "B", Metrics.BYTES_PER_TASK),
          new Column("heap-B/task", "B", Metrics.HEAP_BYTES_PER_TASK));

  static List<ExportedCell> allOf(ReportModel model) {
    return model.table().measured().stream().map(ExportedCell::of).toList();
  }

  private static ExportedCell of(CellRuns runs) {
    Cell cell = runs.cell();
    Map<String, String> usual =
        runs.contender()
            .set()
            .caseInfo(cell.workload())
            .map(Meta.CaseInfo::params)
            .orElse(Map.of());
    Map<String, String> params = new TreeMap<>(cell.params());
    params.entrySet().removeIf(usual.entrySet()::contains);
    params.put("n", Long.toString(cell.size()));
    Stream<Column> own =
        runs.familyMetrics().stream().map(one -> new Column(word(one.name()), one.unit(), one));
    return new ExportedCell(
        runs,
        params,
        Stream.concat(COMMON.stream(), own).filter(one -> runs.has(one.metric())).toList());
  }

  /** Percent-encoded, so that different names stay different and none holds a separator. */
  static String word(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20").replace("%2B", "+");
  }

  static double nanosPerOp(Run run) {
    return 1e9 / Figure.RATE.in(run);
  }

  Cell cell() {
    return runs.cell();
  }
}
