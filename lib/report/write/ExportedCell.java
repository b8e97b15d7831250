package lib.report.write;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Measure;
import lib.report.model.ReportModel;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Run;
import lib.results.Status;

/**
 * A measured cell for the exports: plain numbers, under a name that is the same in every report.
 *
 * @param params its size, and the parameters that differ from its case's defaults
 */
record ExportedCell(CellRuns runs, Map<String, String> params, List<Column> extras) {
  /** A figure that is exported in addition to ns/op. Its name has no spaces. */
  record Column(String name, String unit, Measure measure) {}

  private static final List<Column> COMMON =
      List.of(
          new Column("cpu-ns/op", "ns/op", CommonMeasure.CPU_NS_PER_OP),
          new Column("B/op", "B/op", CommonMeasure.ALLOC_PER_OP),
          new Column("p99-ns", "ns", CommonMeasure.P99_NS),
          new Column("resident-B/task", "B", CommonMeasure.BYTES_PER_TASK),
          new Column("heap-B/task", "B", CommonMeasure.HEAP_BYTES_PER_TASK));

  static List<ExportedCell> allOf(ReportModel model) {
    return model.cells().stream()
        .filter(cell -> cell.is(Status.OK) && cell.sample(CommonMeasure.RATE).min() > 0)
        .map(ExportedCell::of)
        .toList();
  }

  private static ExportedCell of(CellRuns runs) {
    Cell cell = runs.cell();
    Map<String, String> usual =
        runs.implementation()
            .set()
            .caseInfo(cell.workload())
            .map(Meta.CaseInfo::params)
            .orElse(Map.of());
    Map<String, String> params = new TreeMap<>(cell.params());
    params.entrySet().removeIf(usual.entrySet()::contains);
    params.put("n", Long.toString(cell.size()));
    Stream<Column> own =
        runs.familyMeasures().stream()
            .map(one -> new Column(word(one.name()), one.declaration().unit(), one));
    return new ExportedCell(
        runs,
        params,
        Stream.concat(COMMON.stream(), own).filter(one -> runs.has(one.measure())).toList());
  }

  /** Percent-encoded, so that different names stay different and none holds a separator. */
  static String word(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20").replace("%2B", "+");
  }

  static double nanosPerOp(Run run) {
    return 1e9 / CommonMeasure.RATE.of(run);
  }

  Cell cell() {
    return runs.cell();
  }
}
