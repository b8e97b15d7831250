package lib.report.write;

import java.util.List;
import lib.report.model.Pair;
import lib.stats.Comparison;

/** {@code compare.csv}: a row for each pair. docs/results.md describes the columns. */
public final class ComparisonCsv {
  private ComparisonCsv() {}

  public static String render(List<Pair> rows) {
    Csv<Pair> csv = new Csv<>();
    csv.text("workload", row -> row.cell().cell().workload());
    csv.text("size", row -> Long.toString(row.cell().cell().size()));
    csv.number("threads", row -> row.cell().cell().threads());
    csv.text("impl", row -> row.cell().cell().impl());
    csv.text("base", row -> row.baseName());
    csv.number("ratio", row -> row.shift().ratio());
    csv.number("ratio_ci_low", row -> row.shift().low());
    csv.number("ratio_ci_high", row -> row.shift().high());
    csv.number("p", row -> row.comparison().p());
    csv.text("verdict", Pair::verdict);
    csv.text("params", row -> row.cell().cell().paramsText());
    csv.text("figure", row -> row.figure().title());
    csv.number("p_uncorrected", row -> row.shift().p());
    csv.number("runs", row -> row.isCold() ? row.cell().samples().size() : row.shift().runs());
    csv.number(
        "base_runs", row -> row.isCold() ? row.base().samples().size() : row.shift().baseRuns());
    csv.number(
        "runs_needed",
        row ->
            row.is(Comparison.Verdict.UNCLEAR) && !row.lacksFigure()
                ? row.comparison().runsNeeded()
                : Double.NaN);
    csv.text("set", row -> row.cell().set().tag());
    return csv.render(rows);
  }
}
