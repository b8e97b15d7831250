package lib.runner.schedule;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Meta;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Comparison;
import lib.stats.Entrant;
import lib.stats.Judge;

/** A plan's rivals as the judge sees them, after the runs so far. */
record Pairs(Plan plan, History history) {
  /**
   * Two rivals whose verdict is unclear.
   *
   * @param ofVariant whether they are a variant and its base
   * @param moreMatches about how many would decide it, if their ratio and its spread held
   */
  record Open(Trial one, Trial other, boolean ofVariant, double moreMatches) {
    String label() {
      return one.labelOn(one.implementation().name() + " and " + other.implementation().name());
    }
  }

  /** {@code toStop} asks for the stronger evidence that it takes to end measuring early. */
  Judge judge(boolean toStop) {
    List<Judge.Sides> variants = ofVariants(plan.trials());
    // Other shards are taken to screen as many of their pairs as this one has.
    double confirmed =
        variants.stream().mapToInt(pair -> pair.isScreened() ? 0 : 1).average().orElse(1);
    int unseen =
        (int) Math.ceil(confirmed * plan.shard().map(Meta.Shard::variantsElsewhere).orElse(0));
    return toStop
        ? Judge.toStop(plan.thresholdPct(), variants, unseen)
        : Judge.of(plan.thresholdPct(), variants, unseen);
  }

  /** Each variant among these and its base, with the newer as the judged side. */
  List<Judge.Sides> ofVariants(List<Trial> trials) {
    Map<Cell, Trial> byCell = trials.stream().collect(toMap(Trial::cell, trial -> trial));
    List<Judge.Sides> sides = new ArrayList<>();
    for (Trial variant : trials) {
      Trial base = byCell.get(variant.baseCell());
      if (base != null) {
        variant
            .implementation()
            .change()
            .ifPresent(
                change -> sides.addAll(change.isOlder() ? of(base, variant) : of(variant, base)));
      }
    }
    return sides;
  }

  /** One for each score that both have. */
  List<Judge.Sides> of(Trial one, Trial base) {
    Map<String, Entrant> ofBase = history.entrants(base);
    List<Judge.Sides> sides = new ArrayList<>();
    history
        .entrants(one)
        .forEach(
            (name, entrant) ->
                Optional.ofNullable(ofBase.get(name))
                    .ifPresent(other -> sides.add(new Judge.Sides(entrant, other))));
    return sides;
  }

  List<Open> open(boolean toStop) {
    Judge judge = judge(toStop);
    List<Open> open = new ArrayList<>();
    for (List<Trial> rivals :
        Plan.rivalsAmong(plan.trials().stream().filter(history::isInPlay).toList())) {
      for (int second = 0; second < rivals.size(); second++) {
        Trial other = rivals.get(second);
        for (Trial one : rivals.subList(0, second)) {
          // A variant follows its base in the plan.
          boolean ofVariant = other.baseCell().equals(one.cell());
          of(other, one).stream()
              .map(pair -> judge.compare(pair.cell(), pair.base()))
              // The reports rank no cells by these figures, but give variants a verdict.
              .filter(
                  ruling ->
                      ofVariant
                          || !List.of(Figure.HEAP_BYTES_PER_TASK, Figure.OUTCOME)
                              .contains(ruling.figure()))
              .flatMap(ruling -> moreMatches(ruling).stream())
              .min(Double::compare)
              .ifPresent(more -> open.add(new Open(one, other, ofVariant, more)));
        }
      }
    }
    return open;
  }

  /** Empty unless it is unclear, and has a ratio. */
  static Optional<Double> moreMatches(Judge.Ruling ruling) {
    boolean isOpen =
        ruling.verdict() == Comparison.Verdict.UNCLEAR && !Double.isNaN(ruling.shift().ratio());
    return isOpen
        ? Optional.of(ruling.comparison().runsNeeded() - ruling.shift().runs())
        : Optional.empty();
  }
}
