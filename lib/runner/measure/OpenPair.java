package lib.runner.measure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Meta;
import lib.runner.plan.Lineup;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Comparison;
import lib.stats.Entrant;
import lib.stats.Judge;

/**
 * Two rivals whose verdict is unclear.
 *
 * @param ofVariant whether they are a variant and its base
 * @param moreMatches about how many would decide it, if their ratio and its spread held
 */
record OpenPair(Trial one, Trial other, boolean ofVariant, double moreMatches) {
  /** The pairs whose evidence is too weak to stop on. The reports may yet call some decided. */
  static List<OpenPair> worthMeasuring(Plan plan, History history) {
    return openIn(plan, history, true);
  }

  /** The pairs that the reports would leave open if measuring ended here. */
  static List<OpenPair> undecided(Plan plan, History history) {
    return openIn(plan, history, false);
  }

  private static List<OpenPair> openIn(Plan plan, History history, boolean toStop) {
    Map<Cell, Map<String, Entrant>> entrants = new HashMap<>();
    plan.trials().forEach(trial -> entrants.put(trial.cell(), history.entrants(trial)));
    BiFunction<Cell, Cell, List<Judge.Sides>> sides =
        (cell, base) -> {
          List<Judge.Sides> all = new ArrayList<>();
          Map<String, Entrant> ofBase = entrants.getOrDefault(base, Map.of());
          entrants
              .getOrDefault(cell, Map.of())
              .forEach(
                  (name, one) ->
                      Optional.ofNullable(ofBase.get(name))
                          .ifPresent(other -> all.add(new Judge.Sides(one, other))));
          return all;
        };
    List<Judge.Sides> variants = new ArrayList<>();
    for (Trial trial : plan.trials()) {
      trial
          .implementation()
          .change()
          .ifPresent(
              change ->
                  variants.addAll(
                      change.isOlder()
                          ? sides.apply(trial.baseCell(), trial.cell())
                          : sides.apply(trial.cell(), trial.baseCell())));
    }
    double thresholdPct = plan.gatePct().orElse(Comparison.DEFAULT_THRESHOLD_PCT);
    int unseen = plan.shard().map(Meta.Shard::variantsElsewhere).orElse(0);
    Judge judge =
        toStop
            ? Judge.toStop(thresholdPct, variants, unseen)
            : Judge.of(thresholdPct, variants, unseen);

    List<OpenPair> open = new ArrayList<>();
    for (List<Trial> rivals :
        Lineup.rivalsAmong(plan.trials().stream().filter(history::isInPlay).toList())) {
      for (int second = 0; second < rivals.size(); second++) {
        for (Trial first : rivals.subList(0, second)) {
          Trial other = rivals.get(second);
          sides.apply(other.cell(), first.cell()).stream()
              .flatMap(
                  pair -> about(first, other, judge.compare(pair.cell(), pair.base())).stream())
              .min(Comparator.comparingDouble(OpenPair::moreMatches))
              .ifPresent(open::add);
        }
      }
    }
    return open;
  }

  /** A variant follows its base in the plan. */
  private static Optional<OpenPair> about(Trial one, Trial other, Judge.Ruling ruling) {
    boolean ofVariant = other.baseCell().equals(one.cell());
    // The reports rank no cells by these figures, but give variants a verdict.
    boolean ranked = !List.of(Figure.HEAP_BYTES_PER_TASK, Figure.OUTCOME).contains(ruling.figure());
    if (ruling.verdict() != Comparison.Verdict.UNCLEAR
        || Double.isNaN(ruling.shift().ratio())
        || !(ofVariant || ranked)) {
      return Optional.empty();
    }
    double more = ruling.comparison().runsNeeded() - ruling.shift().runs();
    return Optional.of(new OpenPair(one, other, ofVariant, more));
  }

  String label() {
    return one.labelOn(one.implementation().name() + " and " + other.implementation().name());
  }
}
