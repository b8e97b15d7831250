package lib.report.write;

import java.util.List;
import lib.report.model.JudgedPair;
import lib.stats.Comparison;

/** {@code compare.csv}: a row for each pair. docs/results.md describes the columns. */
public final class ComparisonCsv {
  private ComparisonCsv() {}

  public static String render(List<JudgedPair> rows) {
    Csv<JudgedPair> csv = new Csv<>();
    csv.text("workload", row -> row.cell().workload());
    csv.text("size", row -> Long.toString(row.cell().size()));
    csv.number("threads", row -> row.cell().threads());
    csv.text("impl", row -> row.cell().impl());
    csv.text("base", row -> row.pair().baseName());
    csv.number("ratio", row -> row.shift().ratio());
    csv.number("ratio_ci_low", row -> row.shift().low());
    csv.number("ratio_ci_high", row -> row.shift().high());
    csv.number("p", row -> row.comparison().p());
    csv.text("verdict", JudgedPair::verdict);
    csv.text("params", row -> row.cell().paramsText());
    csv.text("figure", row -> row.pair().figure().title());
    csv.number("p_uncorrected", row -> row.shift().p());
    csv.number(
        "runs",
        row -> row.pair().isCold() ? row.pair().cell().samples().size() : row.shift().runs());
    csv.number(
        "base_runs",
        row -> row.pair().isCold() ? row.pair().base().samples().size() : row.shift().baseRuns());
    csv.number(
        "runs_needed",
        row ->
            row.is(Comparison.Verdict.UNCLEAR) && !row.lacksFigure()
                ? row.comparison().runsNeeded()
                : Double.NaN);
    csv.text("set", row -> row.pair().cell().contender().set().tag());
    return csv.render(rows);
  }
}
