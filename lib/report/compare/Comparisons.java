package lib.report.compare;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Text;
import lib.results.BadInput;
import lib.results.Cell;
import lib.stats.Judge;
import lib.stats.Shift;

/**
 * The pairs of a report, judged together, with the changed ones first.
 *
 * @param warnings what besides the change could explain a difference
 */
public record Comparisons(
    List<Pair> rows, List<Unjudged> unjudged, double thresholdPct, List<String> warnings) {
  private static final int MOST_IN_AN_ERROR = 20;

  private static final Comparator<Pair> CHANGED_FIRST =
      Comparator.comparing((Pair row) -> !row.isBroken())
          .thenComparing(row -> row.comparison().verdict())
          .thenComparingDouble(row -> -Math.abs(Math.log(row.shift().ratio())));

  public static Comparisons ofVariants(ReportModel model) {
    return of(model.variants(), List.of(), model.judge().thresholdPct(), List.of());
  }

  public static Comparisons against(ReportModel baseline, ReportModel model) {
    if (baseline.sets().size() > 1) {
      throw new BadInput(
          "--baseline holds " + baseline.sets().size() + " result sets; name one run's folder");
    }
    List<Pair> pairs = sameCells(baseline, model);
    List<Unjudged> unmatched = Unjudged.unmatched(baseline, model, pairs);
    if (pairs.stream().allMatch(pair -> pair.base().samples().isEmpty())
        && unmatched.stream().noneMatch(one -> one.kind() == Unjudged.Kind.DELETED)) {
      throw new BadInput(
          "no cell that worked in the baseline is in these results: the case, implementation, size,"
              + " parameters and thread count must all be the same"
              + unmatched.stream()
                  .limit(MOST_IN_AN_ERROR)
                  .map(one -> "\n  " + Text.oneLine(one.text()))
                  .collect(joining()));
    }
    return of(
        pairs,
        unmatched,
        model.judge().thresholdPct(),
        Differences.between(baseline, model, pairs));
  }

  private static List<Pair> sameCells(ReportModel baseline, ReportModel model) {
    ReportedSet before = baseline.sets().getFirst();
    Map<Cell, CellRuns> old = new HashMap<>();
    baseline.cells(before).forEach(cell -> old.put(cell.cell(), cell));
    List<Judge.Sides> shared = new ArrayList<>();
    for (CellRuns cell : model.cells()) {
      CellRuns base = old.get(cell.cell());
      if (base != null) {
        shared.add(new Judge.Sides(cell.entrant(), base.entrant()));
      }
    }
    Judge judge = Judge.of(model.judge().thresholdPct(), shared, 0);
    List<Pair> pairs = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      for (CellRuns cell : ofCase.cells()) {
        CellRuns base = old.get(cell.cell());
        if (base != null) {
          Judge.Ruling ruling = judge.compare(cell.entrant(), base.entrant());
          pairs.add(new Pair(ofCase, cell, base, before.results().name(), ruling));
        }
      }
    }
    return pairs;
  }

  private static Comparisons of(
      List<Pair> all, List<Unjudged> unmatched, double thresholdPct, List<String> warnings) {
    List<Pair> pairs = all.stream().filter(pair -> !pair.base().samples().isEmpty()).toList();
    for (Pair pair : pairs) {
      if (Math.max(pair.cell().samples().size(), pair.base().samples().size()) > Shift.MOST_RUNS) {
        throw new BadInput(
            pair.label() + " has over " + Shift.MOST_RUNS + " runs, the most that are compared");
      }
    }
    List<Pair> rows = pairs.stream().sorted(CHANGED_FIRST).toList();
    List<Unjudged> unjudged =
        Stream.concat(unmatched.stream(), Unjudged.among(all).stream()).toList();
    return new Comparisons(rows, unjudged, thresholdPct, warnings);
  }

  List<Unjudged> unjudged(Unjudged.Kind kind) {
    return unjudged.stream().filter(one -> one.kind() == kind).toList();
  }

  /** Such as {@code 2.5%}. */
  public String threshold() {
    return BigDecimal.valueOf(thresholdPct).stripTrailingZeros().toPlainString() + "%";
  }
}
