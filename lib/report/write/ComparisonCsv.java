package lib.report.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import lib.report.compare.Unpaired;
import lib.report.model.Pair;
import lib.results.Cell;
import lib.stats.Comparison;

/** {@code compare.csv}: a row for each pair. docs/results.md describes the columns. */
public final class ComparisonCsv {
  private ComparisonCsv() {}

  /** A benchmark that only one build has is a line without a pair. */
  private record Line(Cell cell, String base, String verdict, String set, Optional<Pair> pair) {
    double number(ToDoubleFunction<Pair> figure) {
      return pair.map(figure::applyAsDouble).orElse(Double.NaN);
    }
  }

  public static String render(List<Pair> pairs, List<Unpaired> unpaired) {
    List<Line> lines = new ArrayList<>();
    pairs.forEach(
        one ->
            lines.add(
                new Line(
                    one.cell().cell(),
                    one.baseName(),
                    one.verdict(),
                    one.cell().set().tag(),
                    Optional.of(one))));
    unpaired.forEach(
        one ->
            lines.add(
                new Line(
                    one.cell(), one.base(), one.kind().toString(), one.set(), Optional.empty())));
    Csv<Line> csv = new Csv<>();
    BiConsumer<String, ToDoubleFunction<Pair>> number =
        (name, figure) -> csv.number(name, line -> line.number(figure));
    csv.text("workload", line -> line.cell.workload());
    csv.text("size", line -> Long.toString(line.cell.size()));
    csv.number("threads", line -> line.cell.threads());
    csv.text("impl", line -> line.cell.impl());
    csv.text("base", Line::base);
    number.accept("ratio", row -> row.shift().ratio());
    number.accept("ratio_ci_low", row -> row.shift().low());
    number.accept("ratio_ci_high", row -> row.shift().high());
    number.accept("p", row -> row.comparison().p());
    csv.text("verdict", Line::verdict);
    csv.text("params", line -> line.cell.paramsText());
    csv.text("figure", line -> line.pair.map(row -> row.figure().title()).orElse(""));
    number.accept("p_uncorrected", row -> row.shift().p());
    number.accept("runs", row -> row.isCold() ? row.cell().samples().size() : row.shift().runs());
    number.accept(
        "base_runs", row -> row.isCold() ? row.base().samples().size() : row.shift().baseRuns());
    number.accept(
        "runs_needed",
        row ->
            row.is(Comparison.Verdict.UNCLEAR) && !row.lacksFigure()
                ? row.comparison().runsNeeded()
                : Double.NaN);
    csv.text("set", Line::set);
    return csv.render(lines);
  }
}
