package lib.runner.rounds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import lib.results.Better;
import lib.results.Figure;
import lib.results.Run;
import lib.runner.plan.Lineup;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Comparison;
import lib.stats.Sample;
import lib.stats.Shift;

/**
 * Two rivals of which the runs so far do not tell enough.
 *
 * @param ofVariant whether a verdict is lacking, and not only their order
 * @param moreMatches about how many would answer it, if their ratio and its spread held
 */
record Question(Trial one, Trial other, boolean ofVariant, double moreMatches) {
  private record Pair(Trial one, Trial other, Shift shift) {}

  /** Variants are judged together, as the reports will judge them. */
  static List<Question> openIn(Plan plan, History history) {
    double thresholdPct = plan.gatePct().orElse(Comparison.DEFAULT_THRESHOLD_PCT);
    List<Question> open = new ArrayList<>();
    List<Pair> variants = new ArrayList<>();
    for (List<Trial> rivals :
        Lineup.rivalsAmong(plan.trials().stream().filter(history::isInPlay).toList())) {
      for (Pair pair : pairsAmong(rivals, history)) {
        Shift shift = pair.shift();
        if (pair.other().baseCell().equals(pair.one().cell())) {
          variants.add(pair);
        } else if (shift.ratio() > 0
            && !(shift.p() <= Shift.LEVEL)
            && !shift.isWithin(thresholdPct)) {
          double needed =
              shift
                  .paired()
                  .map(t -> t.matchesToPlace(thresholdPct))
                  .orElse(Double.POSITIVE_INFINITY);
          open.add(new Question(pair.one(), pair.other(), false, needed - shift.runs()));
        }
      }
    }
    List<Comparison> judged =
        Comparison.of(variants.stream().map(Pair::shift).toList(), thresholdPct);
    for (int i = 0; i < variants.size(); i++) {
      Pair pair = variants.get(i);
      Comparison comparison = judged.get(i);
      if (pair.shift().ratio() > 0
          && (comparison.verdict() == Comparison.Verdict.UNCLEAR || !comparison.decisive())) {
        double more = comparison.runsNeeded() - pair.shift().runs();
        open.add(new Question(pair.one(), pair.other(), true, more));
      }
    }
    return open;
  }

  /** A variant follows its base in the plan. Which way is better does not matter here. */
  private static List<Pair> pairsAmong(List<Trial> rivals, History history) {
    ToDoubleFunction<Run> figure = figureOf(rivals.getFirst());
    Map<Trial, Sample> samples = new HashMap<>();
    rivals.forEach(rival -> samples.put(rival, history.sample(rival, figure)));
    List<Sample> inOrder = rivals.stream().map(samples::get).toList();
    List<Pair> pairs = new ArrayList<>();
    for (int other = 0; other < rivals.size(); other++) {
      for (int one = 0; one < other; one++) {
        Shift shift = Shift.of(inOrder.get(other), inOrder.get(one), Better.HIGHER);
        pairs.add(new Pair(rivals.get(one), rivals.get(other), shift));
      }
    }
    return pairs;
  }

  private static ToDoubleFunction<Run> figureOf(Trial trial) {
    Figure figure = trial.workload().spec().figure();
    return figure::in;
  }

  String label() {
    return one.labelOn(one.implementation().name() + " and " + other.implementation().name());
  }
}
