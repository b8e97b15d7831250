package lib.report.compare;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Text;
import lib.results.BadInput;
import lib.stats.Judge;
import lib.stats.Shift;

/**
 * The pairs of a report, judged together, with the changed ones first.
 *
 * @param warnings what besides the change could explain a difference
 */
public record Comparisons(
    List<Pair> rows,
    List<Unjudged> unjudged,
    List<Unpaired> unpaired,
    double thresholdPct,
    List<String> warnings) {
  private static final int MOST_IN_AN_ERROR = 20;

  private static final Comparator<Pair> CHANGED_FIRST =
      Comparator.comparing((Pair row) -> !row.isBroken())
          .thenComparing(row -> row.ruling().verdict())
          .thenComparingDouble(row -> -Math.abs(Math.log(row.shift().ratio())));

  public static Comparisons ofVariants(ReportModel model) {
    List<Pair> pairs = model.variants();
    List<Unpaired> unpaired =
        model.sets().stream()
            .flatMap(set -> Unpaired.inVariants(model, set, pairs).stream())
            .toList();
    return of(pairs, List.of(), unpaired, model.judge().thresholdPct(), List.of());
  }

  public static Comparisons against(ReportModel baseline, ReportModel model) {
    if (baseline.sets().size() > 1) {
      throw new BadInput(
          "--baseline holds " + baseline.sets().size() + " result sets; name one run's folder");
    }
    List<Pair> pairs = sameCells(baseline, model);
    List<String> warnings = Differences.between(baseline, model, pairs);
    if (model.isSuite() && baseline.isSuite()) {
      return ofSuites(baseline, model, pairs, warnings);
    }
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
    return of(pairs, unmatched, List.of(), model.judge().thresholdPct(), warnings);
  }

  private static Comparisons ofSuites(
      ReportModel baseline, ReportModel model, List<Pair> pairs, List<String> warnings) {
    List<Unpaired> unpaired = new ArrayList<>();
    for (ReportedSet set : model.sets()) {
      List<Pair> own = pairs.stream().filter(pair -> pair.cell().set().equals(set)).toList();
      Set<CellRuns> paired =
          own.stream().flatMap(pair -> Stream.of(pair.cell(), pair.base())).collect(toSet());
      Function<List<CellRuns>, List<Unpaired.Lone>> lone =
          cells ->
              cells.stream().filter(cell -> !paired.contains(cell)).map(Unpaired.Lone::of).toList();
      var builds =
          new Unpaired.Builds(
              set,
              baseline.sets().getFirst().results().name(),
              lone.apply(baseline.cells()),
              lone.apply(model.cells(set)),
              Unpaired.identitiesIn(own));
      // A live run has every benchmark that was chosen, also those that threw.
      unpaired.addAll(
          Unpaired.between(
              builds, set.isFromJmh() ? Unpaired.Kind.MISSING : Unpaired.Kind.REMOVED));
    }
    return of(pairs, List.of(), unpaired, model.judge().thresholdPct(), warnings);
  }

  private static List<Pair> sameCells(ReportModel baseline, ReportModel model) {
    Map<CellRuns, CellRuns> bases = new HashMap<>();
    model.sets().forEach(set -> bases.putAll(BaselinePairs.of(model.cells(set), baseline.cells())));
    List<Judge.Sides> shared = new ArrayList<>();
    bases.forEach((cell, base) -> shared.add(new Judge.Sides(cell.entrant(), base.entrant())));
    Judge judge = Judge.of(model.judge().thresholdPct(), shared, 0);
    String name = baseline.sets().getFirst().results().name();
    List<Pair> pairs = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      for (CellRuns cell : ofCase.cells()) {
        CellRuns base = bases.get(cell);
        if (base != null) {
          String label = name.equals(cell.contender().label()) ? "baseline" : name;
          pairs.add(
              new Pair(
                  ofCase, cell, base, name, label, judge.compare(cell.entrant(), base.entrant())));
        }
      }
    }
    return pairs;
  }

  private static Comparisons of(
      List<Pair> all,
      List<Unjudged> unmatched,
      List<Unpaired> unpaired,
      double thresholdPct,
      List<String> warnings) {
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
    return new Comparisons(rows, unjudged, unpaired, thresholdPct, warnings);
  }

  public List<Unpaired> unpaired(Unpaired.Kind... kinds) {
    return unpaired.stream().filter(one -> List.of(kinds).contains(one.kind())).toList();
  }

  List<Unjudged> unjudged(Unjudged.Kind kind) {
    return unjudged.stream().filter(one -> one.kind() == kind).toList();
  }

  /** Such as {@code 2.5%}. */
  public String threshold() {
    return BigDecimal.valueOf(thresholdPct).stripTrailingZeros().toPlainString() + "%";
  }
}
