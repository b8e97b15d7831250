package lib.report.compare;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import lib.report.model.JudgedPair;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Text;
import lib.results.BadInput;
import lib.stats.Shift;

/**
 * The pairs of a report, judged together, with the changed ones first.
 *
 * @param warnings what besides the change could explain a difference
 */
public record Comparisons(
    List<JudgedPair> rows, List<Unjudged> unjudged, double thresholdPct, List<String> warnings) {
  private static final int MOST_IN_AN_ERROR = 20;

  private static final Comparator<JudgedPair> CHANGED_FIRST =
      Comparator.comparing((JudgedPair row) -> !row.pair().isBroken())
          .thenComparing(row -> row.comparison().verdict())
          .thenComparingDouble(row -> -Math.abs(Math.log(row.shift().ratio())));

  public static Comparisons ofVariants(ReportModel model, double thresholdPct) {
    return of(Pair.ofVariants(model), List.of(), thresholdPct, List.of());
  }

  public static Comparisons against(ReportModel baseline, ReportModel model, double thresholdPct) {
    ReportedSet before = baseline.sets().getFirst();
    if (baseline.sets().size() > 1) {
      throw new BadInput(
          "--baseline holds " + baseline.sets().size() + " result sets; name one run's folder");
    }
    List<Pair> pairs = Pair.against(before, baseline.cells(before), model);
    List<Unjudged> unmatched = Unjudged.unmatched(baseline, model, pairs);
    if (pairs.stream().noneMatch(Pair::hasWorkingBase)
        && unmatched.stream().noneMatch(Unjudged::deleted)) {
      throw new BadInput(
          "no cell that worked in the baseline is in these results: the case, implementation, size,"
              + " parameters and thread count must all be the same"
              + unmatched.stream()
                  .limit(MOST_IN_AN_ERROR)
                  .map(one -> "\n  " + Text.oneLine(one.text()))
                  .collect(joining()));
    }
    return of(pairs, unmatched, thresholdPct, Differences.between(baseline, model, pairs));
  }

  private static Comparisons of(
      List<Pair> all, List<Unjudged> unmatched, double thresholdPct, List<String> warnings) {
    List<Pair> pairs = all.stream().filter(Pair::hasWorkingBase).toList();
    for (Pair pair : pairs) {
      if (pair.hasTooManyRuns()) {
        throw new BadInput(
            pair.label() + " has over " + Shift.MOST_RUNS + " runs, the most that are compared");
      }
    }
    List<JudgedPair> rows =
        JudgedPair.together(pairs, thresholdPct).stream().sorted(CHANGED_FIRST).toList();
    List<Unjudged> unjudged =
        Stream.concat(unmatched.stream(), Unjudged.among(all).stream()).toList();
    return new Comparisons(rows, unjudged, thresholdPct, warnings);
  }

  /** Such as {@code 2.5%}. */
  public String threshold() {
    return BigDecimal.valueOf(thresholdPct).stripTrailingZeros().toPlainString() + "%";
  }
}
