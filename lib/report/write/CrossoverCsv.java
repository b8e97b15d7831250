package lib.report.write;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lib.report.model.Crossover;
import lib.results.Cell;
import lib.stats.Lead;

/** {@code crossover.csv}: a row for each pair along a sweep of work. See docs/results.md. */
public final class CrossoverCsv {
  private CrossoverCsv() {}

  public static String render(List<Crossover> rows) {
    Csv<Crossover> csv = new Csv<>();
    csv.text("workload", row -> cellOf(row).workload());
    csv.number("threads", row -> cellOf(row).threads());
    csv.text("impl", row -> cellOf(row).impl());
    csv.text("base", row -> row.sides().baseName());
    csv.number("work_ns", row -> nanos(row.from()));
    csv.number("work_low_ns", row -> nanos(row.surelyAbove()));
    csv.number("work_high_ns", row -> nanos(row.surelyFrom()));
    csv.text("leader", row -> row.leader().map(ahead -> ahead.cell().impl()).orElse(""));
    csv.text("size", row -> Long.toString(cellOf(row).size()));
    csv.text("params", CrossoverCsv::otherParams);
    csv.text("set", row -> row.sides().cell().set().tag());
    return csv.render(rows);
  }

  private static Cell cellOf(Crossover row) {
    return row.sides().cell().cell();
  }

  private static String otherParams(Crossover row) {
    Map<String, String> params = new TreeMap<>(cellOf(row).params());
    params.remove(Lead.WORK);
    return Cell.textOf(params);
  }

  private static double nanos(Optional<Crossover.Step> step) {
    return step.map(Crossover.Step::nanos).orElse(Double.NaN);
  }
}
