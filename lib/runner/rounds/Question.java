package lib.runner.rounds;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import lib.results.Better;
import lib.results.Figure;
import lib.results.Meta;
import lib.results.TaskMemory;
import lib.runner.catalog.Program;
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

  /** The pairs whose evidence is too weak to stop on. The reports may yet call some decided. */
  static List<Question> worthMeasuring(Plan plan, History history) {
    return openIn(plan, history, Shift::early);
  }

  /** The pairs that the reports would leave open if measuring ended here. */
  static List<Question> undecided(Plan plan, History history) {
    return openIn(plan, history, UnaryOperator.identity());
  }

  /**
   * Variants are judged together, and with those of other shards, as the reports will judge them.
   */
  private static List<Question> openIn(Plan plan, History history, UnaryOperator<Shift> standard) {
    double thresholdPct = plan.gatePct().orElse(Comparison.DEFAULT_THRESHOLD_PCT);
    List<Question> open = new ArrayList<>();
    List<Pair> variants = new ArrayList<>();
    for (List<Trial> rivals :
        Lineup.rivalsAmong(plan.trials().stream().filter(history::isInPlay).toList())) {
      for (Pair pair : pairsAmong(rivals, history)) {
        Shift shift = standard.apply(pair.shift());
        if (pair.other().baseCell().equals(pair.one().cell())) {
          variants.add(new Pair(pair.one(), pair.other(), shift));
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
        Comparison.of(
            variants.stream().map(Pair::shift).toList(),
            thresholdPct,
            plan.shard().map(Meta.Shard::variantsElsewhere).orElse(0));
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
    Figure figure = rivals.getFirst().workload().spec().figure();
    List<Sample> samples = rivals.stream().map(rival -> history.sample(rival, figure::in)).toList();
    List<Pair> pairs = new ArrayList<>();
    for (int second = 0; second < rivals.size(); second++) {
      for (int first = 0; first < second; first++) {
        Trial one = rivals.get(first);
        Trial other = rivals.get(second);
        if (!onlyHeapTells(one, history) && !onlyHeapTells(other, history)) {
          pairs.add(
              new Pair(
                  one, other, Shift.of(samples.get(second), samples.get(first), Better.HIGHER)));
        } else if (other.baseCell().equals(one.cell())) {
          // The reports rank no such cell, but give its variants a verdict.
          Sample base = history.sample(one, TaskMemory::heapIn);
          Sample changed = history.sample(other, TaskMemory::heapIn);
          pairs.add(new Pair(one, other, Shift.of(changed, base, Better.HIGHER)));
        }
      }
    }
    return pairs;
  }

  private static boolean onlyHeapTells(Trial trial, History history) {
    return trial.workload().spec().figure().equals(Figure.BYTES_PER_TASK)
        && trial.implementation().program() instanceof Program.Script
        && !trial.implementation().task().osThread()
        && TaskMemory.onlyHeapTells(
            trial.work().size(),
            history.sample(trial, Figure.BYTES_PER_TASK::in).median(),
            history.sample(trial, TaskMemory::heapIn).median());
  }

  String label() {
    return one.labelOn(one.implementation().name() + " and " + other.implementation().name());
  }
}
