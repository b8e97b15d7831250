package lib.report.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.JudgedPair;
import lib.report.model.MeanRatio;
import lib.report.model.Measure;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.results.BadInput;
import lib.results.Status;

/**
 * Compares any two cells of a ranking. A pair is judged alone, since a reader asks about that pair,
 * and it takes no part in the gate. A variant and its base keep the verdict that the gate sees.
 */
public final class Rivals {
  private final double thresholdPct;
  private final Map<Key, JudgedPair> judged = new ConcurrentHashMap<>();

  private record Key(CellRuns cell, CellRuns base, Measure figure) {
    static Key of(Pair pair) {
      return new Key(pair.cell(), pair.base(), pair.figure());
    }
  }

  public Rivals(Comparisons comparisons) {
    this.thresholdPct = comparisons.thresholdPct();
    comparisons.rows().forEach(row -> judged.put(Key.of(row.pair()), row));
  }

  /** Refuses a name that is none of the implementations. */
  public static void requireKnown(String rival, List<String> impls) {
    if (!impls.contains(rival)) {
      throw new BadInput(
          "--against "
              + rival
              + " is none of the implementations here: "
              + String.join(", ", new TreeSet<>(impls)));
    }
  }

  /** Empty unless both worked, and the measure says something true of both. */
  public Optional<JudgedPair> judge(
      CaseResults ofCase, Measure figure, CellRuns cell, CellRuns base) {
    if (cell.equals(base) || !has(cell, figure) || !has(base, figure) || ofCase.isHazard()) {
      return Optional.empty();
    }
    var pair = new Pair(ofCase, figure, cell, base, base.cell().impl());
    return Optional.of(
            judged.computeIfAbsent(
                Key.of(pair), key -> JudgedPair.together(List.of(pair), thresholdPct).getFirst()))
        .filter(found -> !found.lacksFigure());
  }

  /** A cell against the rival of this name, by the figure that is true of both. */
  public Optional<JudgedPair> judge(
      CaseResults ofCase, Ranking ranking, CellRuns cell, String rival) {
    return ranking
        .cellOf(rival)
        .flatMap(base -> judge(ofCase, ranking.figureOf(cell, base), cell, base));
  }

  /** Over those of the cases in which the two can be compared by this measure. */
  public Optional<MeanRatio> mean(
      List<CaseResults> cases, int threads, Measure figure, Contender contender, String rival) {
    List<JudgedPair> pairs = new ArrayList<>();
    for (CaseResults ofCase : cases) {
      Optional<Ranking> ranking = ofCase.ranking(contender.set(), threads);
      Optional<CellRuns> base = ranking.flatMap(found -> found.cellOf(rival));
      ranking
          .flatMap(found -> found.cellOf(contender))
          .flatMap(cell -> base.flatMap(other -> judge(ofCase, figure, cell, other)))
          .ifPresent(pairs::add);
    }
    return pairs.isEmpty() ? Optional.empty() : Optional.of(MeanRatio.of(pairs));
  }

  /** Every cell that can be compared with the rival. */
  public List<JudgedPair> against(ReportModel model, String rival) {
    List<JudgedPair> pairs = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      for (Ranking ranking : ofCase.rankings()) {
        ranking.cells().forEach(cell -> judge(ofCase, ranking, cell, rival).ifPresent(pairs::add));
      }
    }
    return pairs;
  }

  /** Whether the cell has a figure of this measure to show. */
  public static boolean has(CellRuns cell, Measure figure) {
    return cell.is(Status.OK) && cell.isShownBy(figure) && !cell.sample(figure).isEmpty();
  }
}
