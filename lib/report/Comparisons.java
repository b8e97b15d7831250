package lib.report;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Shift;

/**
 * The pairs of a report, judged together, with the changed ones first.
 *
 * @param warnings what besides the change could explain a difference
 */
record Comparisons(List<Row> rows, double thresholdPct, List<String> warnings) {
  private static final Comparator<Row> CHANGED_FIRST =
      Comparator.comparing((Row row) -> !row.pair.isBroken())
          .thenComparing(row -> row.comparison.verdict())
          .thenComparingDouble(row -> -Math.abs(Math.log(row.shift().ratio())));

  /** A pair with its verdict. */
  record Row(Pair pair, Comparison comparison) {
    Cell cell() {
      return pair.cell().cell();
    }

    Shift shift() {
      return comparison.shift();
    }

    /** The status, for a cell that no longer works. */
    String verdict() {
      return pair.isBroken() ? pair.cell().status() : comparison.verdict().toString();
    }

    boolean is(Comparison.Verdict wanted) {
      return !pair.isBroken() && comparison.verdict() == wanted;
    }

    /** Whether it has runs but no ratio, as when memory did not grow. */
    boolean lacksFigure() {
      return pair.cell().is(Status.OK) && Double.isNaN(shift().ratio());
    }
  }

  static Comparisons ofVariants(Study study, double thresholdPct) {
    return of(Pair.ofVariants(study), thresholdPct, List.of());
  }

  static Comparisons against(Study baseline, Study study, double thresholdPct) {
    Origin before = baseline.origins().getFirst();
    if (baseline.origins().size() > 1) {
      throw new BadInput(
          "--baseline holds " + baseline.origins().size() + " result sets; name one run's folder");
    }
    List<Pair> pairs = Pair.against(before, baseline.cells(before), study);
    if (pairs.stream().noneMatch(Pair::hasWorkingBase)) {
      throw new BadInput(
          "no cell that worked in the baseline is in these results: the case, implementation, size,"
              + " parameters and thread count must all match");
    }
    return of(pairs, thresholdPct, Differences.between(baseline, study, pairs));
  }

  private static Comparisons of(List<Pair> all, double thresholdPct, List<String> warnings) {
    List<Pair> pairs = all.stream().filter(Pair::hasWorkingBase).toList();
    List<Comparison> judged = Comparison.of(pairs.stream().map(Pair::shift).toList(), thresholdPct);
    List<Row> rows =
        IntStream.range(0, pairs.size())
            .mapToObj(i -> new Row(pairs.get(i), judged.get(i)))
            .sorted(CHANGED_FIRST)
            .toList();
    return new Comparisons(rows, thresholdPct, warnings);
  }

  /** Such as {@code 2.5%}. */
  String threshold() {
    return BigDecimal.valueOf(thresholdPct).stripTrailingZeros().toPlainString() + "%";
  }

  /** {@code compare.csv}. docs/results.md describes the columns. */
  String csv() {
    Csv<Row> csv = new Csv<>();
    csv.text("workload", row -> row.cell().workload());
    csv.text("size", row -> Long.toString(row.cell().size()));
    csv.number("threads", row -> row.cell().threads());
    csv.text("impl", row -> row.cell().impl());
    csv.text("base", row -> row.pair.baseName());
    csv.number("ratio", row -> row.shift().ratio());
    csv.number("ratio_ci_low", row -> row.shift().low());
    csv.number("ratio_ci_high", row -> row.shift().high());
    csv.number("p", row -> row.comparison.p());
    csv.text("verdict", Row::verdict);
    csv.text("params", row -> row.cell().paramsText());
    csv.text("figure", row -> row.pair.figure().title());
    csv.number("p_uncorrected", row -> row.shift().p());
    csv.number("runs", row -> row.shift().runs());
    csv.number("base_runs", row -> row.shift().baseRuns());
    csv.number(
        "runs_needed",
        row ->
            row.is(Comparison.Verdict.UNCLEAR) && !row.lacksFigure()
                ? row.comparison.runsNeeded()
                : Double.NaN);
    csv.text("set", row -> row.pair.cell().contender().origin().tag());
    return csv.render(rows);
  }
}
